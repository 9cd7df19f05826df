const {
  autoProfile,
  IkTargetModule,
  ModelInstance,
  SkeletonDynamics,
  State,
  StateMachine,
  StateMachineDefinition,
} = require('tumblebone');
const { STRIDE_SECONDS, WALKING_SPEED } = require('../../dist/examples/mannequin/walk');
const { describeEngines } = require('../support/engines');
const { loadMannequin } = require('../support/mannequins');

describeEngines('animation beside physics', ({ engine }) => {
  let model;
  let instance;
  beforeEach(async () => {
    model = await loadMannequin();
    instance = new ModelInstance(model);
  });
  afterEach(() => instance.disablePhysics());
  const goLimp = () => instance.enablePhysics(autoProfile(model), { engine });

  test('the target walks on while the body falls, and a later sample leaves the fall alone', () => {
    const twin = new ModelInstance(model);
    for (const each of [instance, twin]) each.getPosing().play('walk', true);
    goLimp();
    for (const each of [instance, twin]) {
      for (let frame = 0; frame < 5; frame++) {
        each.animate(0.1);
        each.evaluatePhysicsFrame(1, 0.1);
      }
    }
    const fallen = [...instance.getSkeleton().world];
    expect(instance.getSkeleton().worldPosition('hips').y).toBeLessThan(0);
    instance.sample(1);
    expect(instance.evaluateAnimationTarget().world).toBeNear(twin.getSkeleton().world, 0);
    expect(instance.getRagdoll().evaluateAnimationTarget().world).toBeNear(twin.getSkeleton().world, 0);
    expect(instance.getSkeleton().world).toBeNear(fallen, 0);
  });

  test('IK is solved for the target once, and again only when its input changes', () => {
    const skeleton = model.getSkeleton();
    const chain = { name: 'arm', controller: 'hand.L', effector: 'hand.L', links: ['upper_arm.L', 'forearm.L'] };
    skeleton.setDynamics(SkeletonDynamics.builder(skeleton).ikChain(chain).build());
    const hand = new IkTargetModule('arm', [0.3, 1.4, 0.3], 1);
    instance.getTickLoop().addPreIk('hand', hand);
    instance.getPosing().play('walk');
    goLimp();
    const frame = () => {
      instance.evaluatePhysicsFrame(1, 0.05);
      const reached = instance.evaluateAnimationTarget().worldPosition('hand.L');
      return { reached, solved: instance.getSkeleton().ikSolveResults().has('arm') };
    };

    const frames = [frame(), frame()];
    hand.setTarget([0.3, 1.2, 0.3]);
    frames.push(frame(), frame());
    instance.animate(0.01);
    frames.push(frame());
    instance.getSkeleton().setPendingTransform('root', { translation: [0, 0.01, 0] });
    frames.push(frame());
    expect(frames.map(({ solved }) => solved)).toEqual([true, false, true, false, true, true]);
    for (const [i, { reached }] of frames.entries()) expect(reached).toBeNear([0.3, i < 2 ? 1.4 : 1.2, 0.3], 1e-3);
  });

  test.each([0.5, STRIDE_SECONDS + 0.01])("a state machine's momentum is kept at %f s", (seconds) => {
    const layers = [{ id: 'main', states: [new State('walk').clip('walk', true)] }];
    StateMachine.play(instance, new StateMachineDefinition({ layers }));
    instance.animate(seconds - 1 / 30);
    instance.animate(1 / 30);
    expect(goLimp().body('hips').linearVelocity().z / WALKING_SPEED).toBeNear(1, 0.05);
  });
});
