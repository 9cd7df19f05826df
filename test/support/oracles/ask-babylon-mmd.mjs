/**
 * Puts questions to babylon-mmd, as a black box. The argument is a JSON file that lists them: `{ parse: path }`, or
 * `{ model, motion, frames }` for the bones' matrices with physics off. The answers are printed as JSON.
 */
import { readFileSync } from 'node:fs';
import { register } from 'node:module';

register('./resolve-extensionless.mjs', import.meta.url);
const mmd = (path) => import(`babylon-mmd/esm/${path}.js`);
const core = (path) => import(`@babylonjs/core/${path}.js`);
const bufferOf = (path) => new Uint8Array(readFileSync(path)).buffer;
const listOf = (keys) => Array.from({ length: keys.length }, (_, i) => keys.get(i));

async function parse(path) {
  if (path.endsWith('.pmx')) return (await mmd('Loader/Parser/pmxReader')).PmxReader.ParseAsync(bufferOf(path));
  if (path.endsWith('.pmd')) return (await mmd('Loader/Parser/pmdReader')).PmdReader.ParseAsync(bufferOf(path));
  if (path.endsWith('.vpd'))
    return (await mmd('Loader/Parser/vpdReader')).VpdReader.Parse(new TextDecoder('shift_jis').decode(bufferOf(path)));
  const vmd = (await mmd('Loader/Parser/vmdObject')).VmdObject.ParseFromBuffer(bufferOf(path));
  const [bones, morphs, camera] = [vmd.boneKeyFrames, vmd.morphKeyFrames, vmd.cameraKeyFrames].map(listOf);
  return { bones, morphs, camera, properties: vmd.propertyKeyFrames };
}

async function openStage() {
  (await core('Misc/logger')).Logger.LogLevels = 0;
  await mmd('Runtime/Animation/mmdRuntimeModelAnimation');
  const scene = new (await core('scene')).Scene(new (await core('Engines/nullEngine')).NullEngine());
  return { scene, runtime: new (await mmd('Runtime/mmdRuntime')).MmdRuntime(scene) };
}

const parsed = new Map();

function parseOnce(path) {
  if (!parsed.has(path)) parsed.set(path, parse(path));
  return parsed.get(path);
}

/** A skeleton with no meshes, which would take most of the time. */
async function makeModel(path, { scene, runtime }) {
  const [{ Skeleton }, { Bone }, { Mesh }] = await Promise.all(
    ['Bones/skeleton', 'Bones/bone', 'Meshes/mesh'].map(core),
  );
  const { Matrix } = await core('Maths/math.vector');
  const { header, bones, morphs } = await parseOnce(path);
  const skeleton = new Skeleton('', '', scene);
  const linked = bones.map(({ name, position, parentBoneIndex }) => {
    const offset = position.map((value, axis) => value - (bones[parentBoneIndex]?.position[axis] ?? 0));
    return new Bone(name, skeleton, null, Matrix.Translation(...offset));
  });
  for (const [i, bone] of linked.entries()) bone.setParent(linked[bones[i].parentBoneIndex] ?? null, false);
  for (const bone of linked) if (bone.getParent() === null) bone._updateAbsoluteBindMatrices();
  const mesh = new Mesh('', scene);
  const bare = { meshes: [], materials: [], rigidBodies: [], joints: [] };
  mesh.metadata = {
    isMmdModel: true,
    header,
    bones,
    skeleton,
    morphs: morphs.map((morph) => ({ ...morph, morphTargets: [] })),
    ...bare,
  };
  return runtime.createMmdModel(mesh, { materialProxyConstructor: null, buildPhysics: false });
}

let stage;

async function play({ model: modelPath, motion, frames }) {
  stage ??= await openStage();
  const model = await makeModel(modelPath, stage);
  const animation = await new (await mmd('Loader/vmdLoader')).VmdLoader(stage.scene).loadFromBufferAsync(
    '',
    bufferOf(motion),
  );
  model.setRuntimeAnimation(model.createRuntimeAnimation(animation));
  return frames.map((frame) => {
    model.beforePhysics(frame);
    model.afterPhysics();
    return Buffer.from(model.worldTransformMatrices.slice().buffer).toString('base64');
  });
}

const answers = [];
for (const question of JSON.parse(readFileSync(process.argv[2]))) {
  answers.push(
    await (question.parse ? parseOnce(question.parse) : play(question)).catch(({ message }) => ({ error: message })),
  );
}
process.stdout.write(JSON.stringify(answers, (_, value) => (ArrayBuffer.isView(value) ? Array.from(value) : value)));
