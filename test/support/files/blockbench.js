/** Small Blockbench and Bedrock files, and ways to look at what they load as. */
const { loadModel, SkeletonPose, skinMesh } = require('../../..');

const bytesOf = (json) => Buffer.from(typeof json === 'string' ? json : JSON.stringify(json));

const geometryFile = (bones) => ({
  format_version: '1.12.0',
  'minecraft:geometry': [
    { description: { identifier: 'geometry.test', texture_width: 64, texture_height: 32 }, bones },
  ],
});

const animationFile = (animations) => ({ format_version: '1.8.0', animations });

const loadJson = (json, options) => loadModel(bytesOf(json), options);

/** With one clip, named "clip". */
const loadAnimated = (bones, clip) =>
  loadJson(geometryFile(bones), { animationFiles: [bytesOf(animationFile({ clip }))] });

const projectFile = (version, fields) => ({ meta: { format_version: version, model_format: 'free' }, ...fields });

/** Its pose at a time of a clip, or at rest if it has no such clip. */
function poseOf(model, seconds = 0, namespace = null, clip = 'clip') {
  const pose = new SkeletonPose(model);
  model.getAnimations().get(clip)?.sampleInto(pose, seconds, namespace);
  pose.updateWorld();
  return pose;
}

const chunks = (values, size) =>
  Array.from({ length: values.length / size }, (_, i) => [...values.slice(i * size, (i + 1) * size)]);

/** Models are in metres, and the tests speak in the files' pixels. */
const PIXELS_PER_METRE = 16;
const inPixels = (point) => point.scale(PIXELS_PER_METRE);

const verticesOf = (model, pose = poseOf(model)) =>
  model.getMeshes().flatMap((mesh) =>
    chunks(
      skinMesh(mesh, pose).map((metres) => metres * PIXELS_PER_METRE),
      3,
    ),
  );

/** The least x, y and z, and then the greatest. */
const boundsOf = (vertices) =>
  [Math.min, Math.max].flatMap((pick) => [0, 1, 2].map((axis) => pick(...vertices.map((vertex) => vertex[axis]))));

module.exports = {
  animationFile,
  boundsOf,
  bytesOf,
  chunks,
  geometryFile,
  inPixels,
  loadAnimated,
  loadJson,
  poseOf,
  projectFile,
  verticesOf,
};
