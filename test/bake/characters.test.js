const { readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { autoProfile, bakeFalls, encodeGlb, loadModel, Vec3 } = require('tumblebone');
const { describeEngines } = require('../support/engines');
const { describeWithShared, scratchFolder, sharedFile } = require('../support/environment');
const { editGlb, readGlb } = require('../support/files/glb');
const { bendRange, Player } = require('../support/oracles/player');
const { referee } = require('../support/programs');
const { validatorComplaints } = require('../support/oracles/validator');

/** Hip, knee, ankle, then shoulder, elbow, wrist, for the left and the right. Model-labelled, from the files' bones. */
const mirrored = (names, left, right) =>
  [left, right].map((side) => names.split(' ').map((name) => name.replace('*', side)));
const UNREAL = mirrored('thigh_* calf_* foot_* upperarm_* lowerarm_* hand_*', 'l', 'r');
const mixamo = (prefix) => mirrored('*UpLeg *Leg *Foot *Arm *ForeArm *Hand', `${prefix}Left`, `${prefix}Right`);

const CHARACTERS = {
  'gltf/CesiumMan.glb': [
    'leg_joint_L_1 leg_joint_L_2 leg_joint_L_3 Skeleton_arm_joint_L__4_ Skeleton_arm_joint_L__3_ Skeleton_arm_joint_L__2_'.split(
      ' ',
    ),
    'leg_joint_R_1 leg_joint_R_2 leg_joint_R_3 Skeleton_arm_joint_R Skeleton_arm_joint_R__2_ Skeleton_arm_joint_R__3_'.split(
      ' ',
    ),
  ],
  'gltf/RiggedFigure.glb': mirrored(
    'leg_joint_*_1 leg_joint_*_2 leg_joint_*_3 arm_joint_*_1 arm_joint_*_2 arm_joint_*_3',
    'L',
    'R',
  ),
  'gltf/kaykit-knight.glb': mirrored('upperleg.* lowerleg.* foot.* upperarm.* lowerarm.* wrist.*', 'l', 'r'),
  'gltf/quaternius-rigify-def.glb': mirrored(
    'DEF-thigh.* DEF-shin.* DEF-foot.* DEF-upper_arm.* DEF-forearm.* DEF-hand.*',
    'L',
    'R',
  ),
  'gltf/quaternius-unreal-clips.glb': UNREAL,
  'gltf/quaternius-unreal-female.glb': UNREAL,
  'gltf/kenney-zombie-unreal.glb': UNREAL,
  'gltf/gdquest-mannequiny.glb': mirrored('thigh.* calf.* foot.* upperarm.* lowerarm.* hand.*', 'l', 'r'),
  'gltf/RobotExpressive.glb': mirrored('UpperLeg* LowerLeg* Foot* UpperArm* LowerArm* Palm2*', 'L', 'R'),
  'gltf/valid-avatar-meshopt.glb': mixamo(''),
  'vrm/Godette_vrm_v4.vrm': mirrored('thigh.* shin.* foot.* upper_arm.* lowerarm.* hand.*', 'l_Armature', 'r_Armature'),
  'vrm/cool_loops.vrm': mixamo('mixamorig:'),
};

/** In degrees. Limits are stiff springs, and some characters are modelled a little past straight. */
const BACKWARD_TOLERANCE = 3;

describeWithShared('real characters', () => {
  const folder = scratchFolder();

  describeEngines('baking', ({ engine }) => {
    test.each(Object.keys(CHARACTERS))('%s falls like a person, in a file that stays valid and whole', async (name) => {
      const original = readFileSync(sharedFile(name));
      const model = await loadModel(original);
      const baked = await encodeGlb(model, bakeFalls(model, { count: 8, engine }));
      writeFileSync(join(folder, 'baked.glb'), baked);
      expect(referee(join(folder, 'baked.glb'))).toMatchObject({
        status: 0,
        stdout: expect.stringContaining('8 of 8 clips pass'),
      });

      const player = new Player(baked);
      const forward = new Vec3(0, 0, name.endsWith('.vrm') ? -1 : 1);
      for (const bones of CHARACTERS[name]) {
        for (const [limb, toward] of [
          [bones.slice(0, 3), forward.scale(-1)],
          [bones.slice(3), forward],
        ]) {
          const { least, greatest } = bendRange(player, limb, toward);
          expect({ limb, bendsBackwards: least < -BACKWARD_TOLERANCE && least, bends: greatest > 25 }).toEqual({
            limb,
            bendsBackwards: false,
            bends: true,
          });
        }
      }

      const known = await validatorComplaints(original);
      expect((await validatorComplaints(baked)).filter((complaint) => !known.includes(complaint))).toEqual([]);
      const [before, after] = [readGlb(original), readGlb(baked)];
      const { byteLength } = before.json.buffers[0];
      expect(after.binary.subarray(0, byteLength).equals(before.binary.subarray(0, byteLength))).toBe(true);
      for (const key of ['extensions', 'meshes', 'skins', 'materials', 'textures', 'images'])
        expect(after.json[key]).toEqual(before.json[key]);
    });
  });

  test.each(Object.keys(CHARACTERS))(
    '%s has its knees and elbows found with no names, clips or humanoid map',
    async (name) => {
      const bytes = readFileSync(sharedFile(name));
      const model = await loadModel(
        editGlb(bytes, (json) => {
          for (const node of json.nodes) node.name = undefined;
          Object.assign(json, { animations: undefined, extensions: undefined });
        }),
      );
      const { nodes } = readGlb(bytes).json;
      const { bodies } = autoProfile(model);
      const found = (side, role) =>
        nodes[
          model.getSkeleton().bone(bodies.find((body) => body.side === side && body.role === role).bone).sourceIndex
        ].name;
      expect(['left', 'right'].map((side) => [found(side, 'lower_leg'), found(side, 'lower_arm')])).toEqual(
        CHARACTERS[name].map((bones) => [bones[1], bones[4]]),
      );
    },
  );
});
