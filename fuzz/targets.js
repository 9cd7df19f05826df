/** One target for each reader. Its seeds, and the files in `folder`, come from test/support/files/fuzz-seeds.js. */
const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const tumblebone = require('../dist/src');
const { readJob } = require('../dist/src/bake/batch/job-file');
const { checkFile } = require('../dist/src/check/check-file');
const { checkTree, readDocument } = require('../dist/src/check/reading/document');
const { listRuns } = require('../dist/src/check/reading/sweep');
const { checkHead, readScenario } = require('../dist/src/check/scenario');
const { decodeBmp } = require('../dist/src/formats/images/bmp');
const { decodeTga } = require('../dist/src/formats/images/tga');
const { dropRagdoll, playClip, unlessRefused, useModel } = require('./first-use');
const { resumeWith } = require('./resume');
const { checkFinite } = require('./verdict');

const { loadModel, ModelInstance, Namespace, TumbleboneError } = tumblebone;

/** @typedef {{ form: import('./mutate').Form, run: (input: Buffer) => unknown }} Target */

/** A scenario may rightly ask for hours of work. One that asks for more than this is only read. */
const MOST_STEPS = 200;

const ignore = () => undefined;
/** @type {(json: object) => Buffer} */
const bytesOf = (json) => Buffer.from(JSON.stringify(json));
const GEOMETRY = bytesOf({ 'minecraft:geometry': [{ bones: [{ name: 'body' }, { name: 'arm', parent: 'body' }] }] });

/** @type {(input: Buffer) => Promise<void>} */
const useModelFile = async (input) => useModel(await loadModel(input));

/** @type {(input: Buffer) => Promise<void>} */
const useAnimationFile = async (input) => {
  const model = await loadModel(GEOMETRY, { animationFiles: [input] });
  for (const name of model.getAnimations().clips().keys()) playClip(model, name);
};

/** @type {(input: Buffer) => Promise<void>} */
function useMolang(input) {
  const formula = input.toString();
  const arm = { position: [formula, 0, 0], rotation: { 0: [0, formula, 0], 1: [0, 0, 0] }, scale: formula };
  return useAnimationFile(bytesOf({ animations: { clip: { timeline: { 0: formula }, bones: { arm } } } }));
}

/** @type {(input: Buffer) => unknown} */
const useImage = (input) => (input.toString('latin1', 0, 2) === 'BM' ? decodeBmp : decodeTga)(input);

/** @type {(file: string) => Promise<void>} */
async function useScenario(file) {
  const tree = checkHead((await readDocument(file)).tree);
  checkTree(tree);
  const runs = listRuns(tree);
  const { duration, world } = readScenario(tree, runs[0]);
  if (runs.length * duration * (world.hertz ?? 120) > MOST_STEPS) return;
  const { error } = await checkFile(file, { engine: 'embedded' });
  if (error) throw new TumbleboneError('INVALID_FILE', error.message);
}

/** @type {(folder: string) => Promise<Record<string, Target>>} */
async function makeTargets(folder) {
  const [mannequin, doll, avatar] = await Promise.all(
    ['mannequin.glb', 'doll.pmx', 'avatar.vrm'].map((name) => loadModel(join(folder, name))),
  );
  /** Rigging is slow, and only jobs need it. @type {import('../dist/src').RagdollProfile | undefined} */
  let profile;
  /** @type {(name: string, input: Buffer) => string} */
  const saved = (name, input) => {
    writeFileSync(join(folder, name), input);
    return join(folder, name);
  };
  /** @type {(input: Buffer) => Promise<void>} */
  const useMotion = async (input) => playClip(doll, (await tumblebone.loadMotion(doll, input)).clip.name);

  /** @type {(input: Buffer) => Promise<void>} */
  const useVrm = async (input) => {
    const model = await loadModel(input);
    await useModel(model);
    await unlessRefused(() => playClip(avatar, tumblebone.retargetClip(model, avatar, 'borrowed').name));
    await unlessRefused(() => playClip(model, tumblebone.retargetClip(avatar, model, 'lent').name));
  };

  /** @type {(input: Buffer) => void} */
  const useFormula = (input) => {
    const namespace = new Namespace().set('query.speed', 3).setFunction('twice', (x) => 2 * x);
    const functions = /** @type {const} */ (['translate', 'rotate', 'scale']).map((channel) => ({
      bone: 'hips',
      channel,
      x: input.toString(),
    }));
    const data = new tumblebone.AnimationClip(
      { id: 'a', durationSeconds: 9, functions },
      { namespace, onWarning: ignore },
    );
    avatar.getAnimations().register('formula', tumblebone.AnimationClip.SAMPLER, data);
    playClip(avatar, 'formula');
  };

  /** @type {(input: Buffer) => void} */
  const useMachines = (input) => {
    const library = tumblebone.parseStateMachines(input, {
      guards: { moving: () => true },
      actions: { 'demo:step': ignore },
      variables: { 'demo:stance': { type: 'string', default: 'standing' } },
      onWarning: ignore,
    });
    const [instance, machine] = [new ModelInstance(avatar), library.machine('demo:knight')];
    if (machine !== null) tumblebone.StateMachine.play(instance, machine);
    for (let tick = 0; tick < 4; tick++) {
      instance.animate(0.3);
      instance.sample();
      checkFinite(instance.getSkeleton().world, 'the pose');
    }
  };

  /** Its models are not looked for, since a damaged glob could name any folder. @type {(input: Buffer) => Promise<void>} */
  const useJob = async (input) => {
    const { job } = await readJob(saved('job.json', input), {}, ignore);
    const gate = { ...job.gate, seconds: 0.2 };
    profile ??= tumblebone.autoProfile(mannequin);
    const [take] = new tumblebone.TakeMaker(
      mannequin,
      { ...job, gate },
      { profile, engine: 'embedded', onWarning: ignore },
    ).make([0]);
    for (const { values } of take.channels) checkFinite(values, 'a key');
  };

  /** @type {(input: Buffer) => Promise<void>} */
  const useManifest = async (input) => {
    saved('described.gltf.json', input);
    saved('described.mmd.json', input);
    for (const name of ['described.pmx', 'described.vrm']) {
      const model = await loadModel(join(folder, name));
      checkFinite(new ModelInstance(model).getSkeleton().world, 'the pose');
      await unlessRefused(() => tumblebone.loadModelProfile(model));
    }
  };

  /** @type {(input: Buffer) => Promise<void>} */
  const useBaseline = (input) => {
    saved('check-1.baseline.json', input);
    return useScenario(join(folder, 'check-1.scenario.json'));
  };

  return {
    pmx: { form: 'bytes', run: useModelFile },
    pmd: { form: 'bytes', run: useModelFile },
    zip: { form: 'bytes', run: useModelFile },
    vmd: { form: 'bytes', run: useMotion },
    vpd: { form: 'tokens', run: useMotion },
    image: { form: 'bytes', run: useImage },
    glb: { form: 'bytes', run: useModelFile },
    gltf: { form: 'json', run: useModelFile },
    vrm: { form: 'json', run: useVrm },
    bbmodel: { form: 'json', run: useModelFile },
    bedrock: { form: 'json', run: useModelFile },
    molang: { form: 'tokens', run: useMolang },
    formula: { form: 'tokens', run: useFormula },
    machine: { form: 'json', run: useMachines },
    manifest: { form: 'json', run: useManifest },
    profile: { form: 'json', run: (input) => dropRagdoll(mannequin, tumblebone.parseProfile(input, mannequin)) },
    job: { form: 'json', run: useJob },
    receipt: { form: 'json', run: (input) => resumeWith(folder, input) },
    scenario: { form: 'json', run: (input) => useScenario(saved('a.scenario.json', input)) },
    yaml: { form: 'tokens', run: (input) => useScenario(saved('a.scenario.yaml', input)) },
    baseline: { form: 'json', run: useBaseline },
  };
}

module.exports = { makeTargets };
