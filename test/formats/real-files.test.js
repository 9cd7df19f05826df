const { readdirSync, readFileSync } = require('node:fs');
const { basename, dirname, join } = require('node:path');
const { NodeIO } = require('@gltf-transform/core');
const { encodeGlb, loadModel, ModelInstance, Quat, retargetClip, SkeletonPose, skinMesh } = require('tumblebone');
const { describeWithShared, ROOT, sharedFile } = require('../support/environment');
const { instanceAt } = require('../support/files/gltf-file');
const { runProgram } = require('../support/programs');
const { validatorComplaints } = require('../support/oracles/validator');

const filesIn = (folder) =>
  readdirSync(sharedFile(folder), { recursive: true })
    .filter((name) => /\.(glb|gltf|vrma?)$/.test(name))
    .map((name) => sharedFile(folder, name));

function boundsOf(model) {
  const pose = new SkeletonPose(model.getSkeleton());
  const points = model.getMeshes().flatMap((mesh) => [...skinMesh(mesh, pose)]);
  const along = (axis) => points.filter((_, i) => i % 3 === axis).sort((a, b) => a - b);
  return [0, 1, 2].map(along).flatMap((values) => [values[0], values.at(-1)]);
}

describeWithShared('real files', () => {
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

  test('bones and skinned, morphed vertices are where three.js has them, at seeded times of every clip', () => {
    const files = ['conformance', 'gltf', 'vrm'].flatMap(filesIn);
    const { stdout, stderr } = runProgram(process.execPath, [
      join(ROOT, 'test/support/oracles/compare-with-three.mjs'),
      ...files,
    ]);
    expect(stderr).toBe('');
    const reports = JSON.parse(stdout);
    expect(reports).toHaveLength(files.length);
    expect(reports.filter(({ bone, axis, vertex, normal }) => !(Math.max(bone, axis, vertex, normal) < 1e-4))).toEqual(
      [],
    );
    const unmeasured = reports.filter(({ vertices }) => vertices === 0).map(({ file }) => basename(file));
    expect(unmeasured).toEqual(['Animation_Skin_12.gltf', 'test.vrma']);
  });

  test('a second set of weights follows the skinning formula', async () => {
    const file = sharedFile('conformance/joints1/Animation_Skin_12.gltf');
    const [model, root] = [await loadModel(file), (await new NodeIO().read(file)).getRoot()];
    const [skin] = root.listSkins();
    const [primitive] = root.listMeshes()[0].listPrimitives();
    const element = (name, vertex) => primitive.getAttribute(name).getElement(vertex, []);
    const apply = (m, [x, y, z]) => [0, 1, 2].map((row) => m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row]);
    const instance = new ModelInstance(model);
    for (const [i, node] of root.listNodes().entries()) {
      node.setRotation(new Quat(Math.sin(i), Math.cos(i), 0.5, 2).normalize().toArray());
      const bone = model.getSkeleton().bones.find(({ sourceIndex }) => sourceIndex === i);
      instance.getSkeleton().setLocal(bone, { translation: node.getTranslation(), rotation: node.getRotation() });
    }
    const expected = Array.from({ length: 18 }, (_, vertex) => {
      const [joints, weights] = ['JOINTS', 'WEIGHTS'].map((name) =>
        [0, 1].flatMap((set) => element(`${name}_${set}`, vertex)),
      );
      return joints.reduce(
        (sum, joint, i) => {
          const bound = apply(skin.getInverseBindMatrices().getElement(joint, []), element('POSITION', vertex));
          return apply(skin.listJoints()[joint].getWorldMatrix(), bound).map((value, k) => sum[k] + weights[i] * value);
        },
        [0, 0, 0],
      );
    });
    expect(instance.skinMesh(model.getMeshes()[0])).toBeNear(expected.flat(), 1e-5);
  });

  test('every attribute, morph target and base-colour image can be read', async () => {
    let images = 0;
    for (const file of ['conformance', 'gltf', 'vrm'].flatMap(filesIn)) {
      const meshes = (await loadModel(file, { animations: false })).getMeshes();
      for (const { positions, attributes, morphTargets } of meshes) {
        const all = [attributes, ...morphTargets.map(({ deltas }) => deltas)].flatMap((map) => [...map.values()]);
        expect(all.map(({ size, values }) => values.length / size)).toEqual(all.map(() => positions.length / 3));
      }
      for (const image of new Set(meshes.flatMap(({ material }) => material?.baseColorTexture?.image ?? []))) {
        expect((await image.read()).mimeType).toMatch(/^image\/(png|jpeg|webp)$/);
        images++;
      }
    }
    expect(images).toBeGreaterThan(30);
  });

  test('one VRMA lowers the right arm of VRM 0.x and 1.0 models alike', async () => {
    const motion = await loadModel(sharedFile('vrm/test.vrma'));
    for (const file of filesIn('vrm').filter((name) => name.endsWith('.vrm'))) {
      const model = await loadModel(file);
      retargetClip(motion, model, 'wave');
      const bones = model.getSkeleton().humanoidBones();
      const [rest, pose] = [new SkeletonPose(model), instanceAt(model, 'wave', 0.5).getSkeleton()];
      const turnOf = (role) =>
        pose.worldRotation(bones.get(role)).multiply(rest.worldRotation(bones.get(role)).invert());
      expect(turnOf('rightHand').toRotationVector()).toBeNear([0, 0, (model.getData().facing * Math.PI) / 2], 1e-3);
      expect(turnOf('leftHand').toRotationVector()).toBeNear([0, 0, 0], 1e-3);
    }
  });
});
