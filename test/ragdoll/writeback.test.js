const { autoProfile, ModelInstance, Quat, Vec3 } = require('tumblebone');
const { useClosing } = require('../support/figures/crowds');
const { describeEngines } = require('../support/engines');
const { loadMannequin, wrap } = require('../support/mannequins');
const { FRAME } = require('../support/numbers');

const closing = useClosing();
const TILT = Quat.fromAxisAngle(new Vec3(0.1, 1, 0).normalize(), 2);

describeEngines('writeback', ({ engine }) => {
  async function fall(edit, seconds) {
    const model = await loadMannequin({ edit });
    const instance = closing(new ModelInstance(model));
    const profile = autoProfile(model);
    instance.getPosing().play('walk', true);
    instance.animate(0.3);
    instance.place([5, 0.3, -2], TILT);
    const ragdoll = instance.enablePhysics(profile, { engine });
    ragdoll.addGroundPlane();
    for (let time = 0; time < seconds; time += FRAME) instance.evaluatePhysicsFrame(1, FRAME);
    ragdoll.writeBack(1);
    return { ragdoll, profile, pose: instance.getSkeleton() };
  }

  const under = (scale) => (document, nodes) =>
    wrap(document, nodes)
      .setScale(scale)
      .setRotation(Quat.fromAxisAngle(Vec3.Y, 1).toArray())
      .setTranslation([1, 0, 2]);

  // Under unequal scales a bone is sheared, and its rotation is not quite its body's.
  test.each([
    ['a turned armature', [2, 2, 2], 1e-6],
    ['a mirrored one', [1, 1, -1], 1e-6],
    ['a stretched one', [1, 1.02, 1], 1e-3],
  ])('lays bones on their bodies in a turned model, under %s', async (_, scale, tolerance) => {
    const { ragdoll, profile, pose } = await fall(under(scale), 0.6);
    const hips = TILT.rotate(pose.worldPosition('hips').scale(profile.metresPerUnit)).add(new Vec3(5, 0.3, -2));
    expect(hips).toBeNear(ragdoll.body('hips').position(), 1e-4);
    for (const { bone } of profile.bodies.filter(({ joint }) => joint?.type !== 'hinge')) {
      const shown = TILT.multiply(pose.worldRotation(bone));
      expect(Math.abs(shown.dot(ragdoll.body(bone).rotation()))).toBeNear(1, tolerance);
    }
  });

  test('holds a knee within limits that were changed during the fall', async () => {
    const { ragdoll, pose } = await fall(undefined, 0.6);
    const knee = ragdoll.joints().find(({ bodyB }) => bodyB === ragdoll.body('shin.L'));
    const before = pose.worldRotation('shin.L');
    knee.setLimits(true, knee.angle() - 0.5, knee.angle() - 0.4);
    ragdoll.writeBack(1);
    expect(2 * Math.acos(Math.abs(before.dot(pose.worldRotation('shin.L'))))).toBeNear(0.4, 0.02);
  });
});
