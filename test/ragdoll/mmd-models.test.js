const { autoProfile, loadModel, loadMotion, ModelInstance } = require('tumblebone');
const { fastestOf, FRAME } = require('../support/figures/authored');
const { describeEngines } = require('../support/engines');
const { describeWithShared, sharedFile } = require('../support/environment');

const GENE = 'gene/Gene.pmx';
const models = new Map();
const modelOf = (file) => models.get(file) ?? models.set(file, loadModel(sharedFile('mmd', file))).get(file);

function play(instance, seconds, watch = () => {}) {
  for (let time = 0; time < seconds; time += FRAME) {
    instance.animate(FRAME);
    instance.evaluatePhysicsFrame(1, FRAME);
    watch();
  }
}

describeWithShared('MMD models', () => {
  describeEngines('with bodies of their own', ({ engine, testWith }) => {
    test.each([GENE, 'gene/Gene.pmd', 'babylon-mmd/constraint_test.pmx', 'three-mmd-loader/yw_test_model.pmx'])(
      '%s, standing still, comes to rest within 5 s',
      async (file) => {
        const instance = new ModelInstance(await modelOf(file));
        const ragdoll = instance.enablePhysics(null, { engine });
        play(instance, 5);
        expect(ragdoll.sleeping()).toBe(true);
        instance.disablePhysics();
      },
    );

    test.each(['22_apology', '26_mortifying'])('Gene comes to rest within 5 s of the end of %s', async (name) => {
      const model = await modelOf(GENE);
      const { clip } = await loadMotion(model, sharedFile('mmd', 'gene', `${name}.vmd`), { name: name + engine });
      const instance = new ModelInstance(model);
      instance.getPosing().play(clip.name);
      instance.getPosing().seek(clip.duration() - 2);
      const ragdoll = instance.enablePhysics(null, { engine });
      play(instance, 2 + 5);
      expect([ragdoll.bodies().length, ragdoll.joints().length, ragdoll.sleeping()]).toEqual([87, 92, true]);
      instance.disablePhysics();
    });

    async function fall(check) {
      const model = await modelOf(GENE);
      const instance = new ModelInstance(model);
      const ragdoll = instance.enablePhysics({ ...autoProfile(model), includeSecondaryBodies: true }, { engine });
      ragdoll.addGroundPlane(0, 0.8);
      check(instance, ragdoll);
      instance.disablePhysics();
    }

    test("Gene's hair and cloak hold together in a fall", () =>
      fall((instance, ragdoll) => play(instance, 2, () => expect(fastestOf(ragdoll)).toBeLessThan(25))));

    testWith('steadyJoints')("Gene's hair and cloak come to rest after a fall", () =>
      fall((instance, ragdoll) => {
        play(instance, 5);
        expect(ragdoll.sleeping()).toBe(true);
      }),
    );
  });
});
