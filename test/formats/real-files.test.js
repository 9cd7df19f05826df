const { readdirSync, readFileSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { encodeGlb, loadModel, SkeletonPose } = require('tumblebone');
const { poseVertices } = require('../../dist/src/model/mesh');
const { describeWithShared, scratchFolder, sharedFile } = require('../support/environment');
const { playInThree } = require('../support/programs');
const { validatorComplaints } = require('../support/validator');

const filesIn = (folder) =>
  readdirSync(sharedFile(folder), { recursive: true })
    .filter((name) => /\.(glb|gltf|vrma?)$/.test(name))
    .map((name) => sharedFile(folder, name));

function boundsOf(model) {
  const pose = new SkeletonPose(model.getSkeleton());
  const points = model.getMeshes().flatMap((mesh) => [...poseVertices(mesh, pose)]);
  const along = (axis) => points.filter((_, i) => i % 3 === axis).sort((a, b) => a - b);
  return [0, 1, 2].map(along).flatMap((values) => [values[0], values.at(-1)]);
}

describeWithShared('real files', () => {
  const folder = scratchFolder();

  test('every conformance and VRM file loads, and is written back alone with no new complaint', async () => {
    const files = [...filesIn('conformance'), ...filesIn('vrm'), sharedFile('gltf/kenney-platformer-character.glb')];
    expect(files.length).toBeGreaterThan(50);
    for (const file of files) {
      const model = await loadModel(file);
      const written = await encodeGlb(model, []);
      const known = await validatorComplaints(readFileSync(file), dirname(file));
      const complaints = (await validatorComplaints(written)).filter((complaint) => !known.includes(complaint));
      expect([file, complaints]).toEqual([file, []]);
      expect(
        (await loadModel(written))
          .getMeshes()
          .map(({ positions }) => Buffer.from(positions.slice().buffer).toString('hex')),
      ).toEqual(model.getMeshes().map(({ positions }) => Buffer.from(positions.slice().buffer).toString('hex')));
    }
  });

  test('Draco and quantised files have the shape of their plain twins', async () => {
    for (const [packed, plain] of [
      ['conformance/draco/RiggedFigure.gltf', 'gltf/RiggedFigure.glb'],
      ['conformance/quantized/AnimatedMorphCube.gltf', 'conformance/AnimatedMorphCube.glb'],
    ]) {
      expect(boundsOf(await loadModel(sharedFile(packed)))).toBeNear(
        boundsOf(await loadModel(sharedFile(plain))),
        2e-3,
      );
    }
  });

  test('the meshopt avatar stands 1.73 m tall', async () => {
    const [, , low, high] = boundsOf(await loadModel(sharedFile('gltf/valid-avatar-meshopt.glb')));
    expect(high - low).toBeNear(1.73, 0.01);
  });

  test('clips are sampled as three.js plays them', async () => {
    const generated = ['Node', 'NodeMisc', 'SamplerType'].flatMap((kind) =>
      filesIn(`conformance/asset-generator/Animation_${kind}`),
    );
    // three.js leaves rotations stored as bytes off unit length, and so scales the node.
    const comparable = generated.filter((file) => !file.includes('SamplerType_01'));
    const others = [
      'conformance/InterpolationTest.glb',
      'conformance/RiggedSimple.glb',
      'gltf/CesiumMan.glb',
      'gltf/gdquest-mannequiny.glb',
    ];
    const models = await Promise.all(
      [...comparable, ...others.map((name) => sharedFile(name))].map((file) => loadModel(file)),
    );
    const copies = models.map((_, i) => join(folder, `${i}.glb`));
    for (const [i, model] of models.entries()) writeFileSync(copies[i], await encodeGlb(model, []));

    const shares = [0, 0.137, 0.42, 0.777, 1.5];
    const played = playInThree(shares, copies);
    for (const [i, model] of models.entries()) {
      const pose = new SkeletonPose(model.getSkeleton());
      for (const [c, clip] of [...model.getAnimations().clips().values()].entries()) {
        for (const [s, share] of shares.entries()) {
          clip.sampleInto(pose, share * clip.duration());
          pose.updateWorld();
          expect(pose.world).toBeNear(
            pose.skeleton.bones.flatMap(({ sourceIndex }) => played[i][c][s][sourceIndex]),
            1e-3,
          );
        }
      }
    }
  });
});
