const { hintOf } = require('../../dist/src/ragdoll/auto/bone-names');

const LEFT_LIMBS = {
  Mixamo: [
    'mixamorig:LeftArm',
    'mixamorig:LeftForeArm',
    'mixamorig:LeftHand',
    'mixamorig:LeftUpLeg',
    'mixamorig:LeftLeg',
    'mixamorig:LeftFoot',
  ],
  Meshy: ['LeftArm', 'LeftForeArm', 'LeftHand', 'LeftUpLeg', 'LeftLeg', 'LeftFoot'],
  Unreal: ['upperarm_l', 'lowerarm_l', 'hand_l', 'thigh_l', 'calf_l', 'foot_l'],
  Blender: ['upper_arm.L', 'forearm.L', 'hand.L', 'thigh.L', 'shin.L', 'foot.L'],
  Rigify: ['DEF-upper_arm.L', 'DEF-forearm.L.001', 'DEF-hand.L', 'DEF-thigh.L', 'DEF-shin.L', 'DEF-foot.L'],
  'Character Creator': [
    'CC_Base_L_Upperarm',
    'CC_Base_L_Forearm',
    'CC_Base_L_Hand',
    'CC_Base_L_Thigh',
    'CC_Base_L_Calf',
    'CC_Base_L_Foot',
  ],
  Biped: ['Bip01 L UpperArm', 'Bip01 L Forearm', 'Bip01 L Hand', 'Bip01 L Thigh', 'Bip01 L Calf', 'Bip01 L Foot'],
  'a side with no separator': ['UpperArmL', 'LowerArmL', 'HandL', 'UpperLegL', 'LowerLegL', 'FootL'],
};

test.each(Object.keys(LEFT_LIMBS))('the names of %s suggest their parts and side', (convention) => {
  const parts = ['upper_arm', 'lower_arm', 'hand', 'upper_leg', 'lower_leg', 'foot'];
  expect(LEFT_LIMBS[convention].map((name) => hintOf({ name, humanoidRole: null }))).toEqual(
    parts.map((part) => ({ parts: expect.arrayContaining([part]), side: 'left', weight: 1 })),
  );
});

test.each(['handIK.l', 'IK-foot.l', 'HeadTop_End', 'CC_Base_L_ThighTwist01', 'MCH-shin.L'])(
  '%s is a helper',
  (name) => {
    expect(hintOf({ name, humanoidRole: null }).parts).toEqual(['helper']);
  },
);

test("VRM's humanoid map outweighs the name", () => {
  const hint = hintOf({ name: 'tail.L', humanoidRole: 'rightLowerLeg' });
  expect(hint).toMatchObject({ parts: ['lower_leg'], side: 'right' });
  expect(hint.weight).toBeGreaterThan(1);
});
