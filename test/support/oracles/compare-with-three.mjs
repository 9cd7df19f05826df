// Poses files in tumblebone and in three.js, and prints how far apart they get: node compare-with-three.mjs FILE...
// It is a program of its own because three.js is an ES module, which jest does not load by default.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { AnimationMixer, Box3, LoopOnce, MathUtils, Matrix3, Mesh, Quaternion, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/examples/jsm/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { loadModel, ModelInstance } from 'tumblebone';
import glb from '../files/glb.js';

const TIMES_PER_CLIP = 3;
const VERTICES_PER_TIME = 600;

/** three.js decodes Draco only in a browser. */
async function withoutDraco(file) {
  const io = new NodeIO().registerExtensions([KHRDracoMeshCompression]);
  const document = await io.registerDependencies({ 'draco3d.decoder': await draco.createDecoderModule() }).read(file);
  for (const extension of document.getRoot().listExtensionsUsed()) extension.dispose();
  return glb.readGlb(await io.writeBinary(document));
}

async function readParts(file) {
  const bytes = readFileSync(file);
  const parts = bytes.toString('latin1', 0, 4) === 'glTF' ? glb.readGlb(bytes) : { json: JSON.parse(bytes) };
  return parts.json.extensionsUsed?.includes('KHR_draco_mesh_compression') ? withoutDraco(file) : parts;
}

/** There is no browser here to fetch buffers or to decode images. */
async function loadInThree(file) {
  const { json, binary } = await readParts(file);
  for (const primitive of json.meshes?.flatMap((mesh) => mesh.primitives) ?? []) primitive.material = undefined;
  const bytesAt = (uri) =>
    uri.startsWith('data:')
      ? Buffer.from(uri.split(',')[1], 'base64')
      : readFileSync(join(dirname(file), decodeURIComponent(uri)));
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register((parser) => {
    parser.loadBuffer = async (i) => new Uint8Array(json.buffers[i].uri ? bytesAt(json.buffers[i].uri) : binary).buffer;
    return { name: 'buffers' };
  });
  const { animations, parser } = await loader.parseAsync(JSON.stringify(json), '');
  const nodes = await parser.getDependencies('node');
  for (const track of animations.flatMap((clip) => clip.tracks)) normaliseRotations(track);
  return {
    animations,
    nodes,
    roots: nodes.filter((node) => !nodes.includes(node.parent)),
    scene: await parser.getDependency('scene', json.scene ?? 0),
  };
}

/** three.js leaves rotations that were stored as bytes off unit length, and so scales the node. */
function normaliseRotations({ name, times, values }) {
  if (!name.endsWith('.quaternion') || values.length !== 4 * times.length) return;
  for (let at = 0; at < values.length; at += 4) new Quaternion().fromArray(values, at).normalize().toArray(values, at);
}

/** Each of our meshes, with the object that draws it in three.js. */
function pairMeshes(model, nodes) {
  const isNode = new Set(nodes);
  const drawnBy = (object) => [
    ...(object.geometry ? [object] : []),
    ...object.children.filter((child) => !isNode.has(child)).flatMap(drawnBy),
  ];
  const waiting = nodes.map(drawnBy);
  const { bones } = model.getSkeleton();
  return model.getMeshes().map((mesh) => [mesh, waiting[bones[mesh.bone].sourceIndex].shift()]);
}

function vertexOf(object, index) {
  const { geometry, morphTargetInfluences } = object;
  const mesh = object.isMesh ? object : Object.assign(new Mesh(geometry), { morphTargetInfluences });
  return mesh.getVertexPosition(index, new Vector3()).applyMatrix4(object.matrixWorld);
}

/** For each of our vertices, its index in the file. They differ where we keep only those that a primitive draws. */
function sourceVertices(mesh, { attributes, index }) {
  const { count } = attributes.position;
  if (mesh.positions.length === 3 * count) return Array.from({ length: count }, (_, vertex) => vertex);
  return [...new Set(index.array)].sort((a, b) => a - b);
}

class Comparison {
  poses = 0;
  vertices = 0;
  /** The greatest differences: of positions in the file's units, and of axes and normals in their own lengths. */
  worst = { bone: 0, axis: 0, vertex: 0, normal: 0 };
  bounds = new Box3();

  constructor(model, three) {
    this.instance = new ModelInstance(model);
    this.three = three;
    this.pairs = pairMeshes(model, three.nodes);
  }

  note(kind, difference) {
    if (!(difference <= this.worst[kind])) this.worst[kind] = Number.isNaN(difference) ? Number.MAX_VALUE : difference;
  }

  compare(mostVertices, isDefaultPose = false) {
    this.poses++;
    for (const root of this.three.roots) root.updateMatrixWorld(true);
    const pose = this.instance.getSkeleton();
    for (const { index, sourceIndex } of pose.skeleton.bones) {
      const theirs = this.three.nodes[sourceIndex].matrixWorld;
      const column = (values, at) => new Vector3().fromArray(values, at);
      const gapAt = (at) => column(pose.world, 16 * index + at).distanceTo(column(theirs.elements, at));
      this.note('bone', gapAt(12));
      this.note('axis', Math.max(gapAt(0), gapAt(4), gapAt(8)) / (theirs.getMaxScaleOnAxis() || 1));
      if (isDefaultPose && this.pairs.length === 0) this.bounds.expandByPoint(column(theirs.elements, 12));
    }
    const total = this.pairs.reduce((sum, [mesh]) => sum + mesh.positions.length / 3, 0);
    const stride = Math.max(1, Math.ceil(total / mostVertices));
    for (const [mesh, object] of this.pairs) this.compareMesh(mesh, object, stride, isDefaultPose);
  }

  compareMesh(mesh, object, stride, isDefaultPose) {
    // three.js ignores a second set of weights.
    if (mesh.skinning?.influences > 4) return;
    const ours = this.instance.skinMesh(mesh);
    // It skins and morphs normals only in its shaders.
    const normals = mesh.skinning || mesh.morphTargets.length > 0 ? null : this.instance.skinMesh(mesh, 'NORMAL');
    const { normal } = object.geometry.attributes;
    const sources = sourceVertices(mesh, object.geometry);
    const normalMatrix = new Matrix3().getNormalMatrix(object.matrixWorld);
    for (let i = MathUtils.seededRandom() * stride; i < sources.length; i += stride) {
      const vertex = Math.floor(i);
      const theirs = vertexOf(object, sources[vertex]);
      this.vertices++;
      this.note('vertex', theirs.distanceTo(new Vector3().fromArray(ours, 3 * vertex)));
      if (isDefaultPose) this.bounds.expandByPoint(theirs);
      if (normals === null) continue;
      const turned = new Vector3().fromBufferAttribute(normal, sources[vertex]).applyNormalMatrix(normalMatrix);
      this.note('normal', turned.distanceTo(new Vector3().fromArray(normals, 3 * vertex)));
    }
  }

  playClips() {
    const posing = this.instance.getPosing();
    for (const [index, name] of [...this.instance.getModel().getAnimations().clips().keys()].entries()) {
      const clip = this.three.animations[index];
      const mixer = new AnimationMixer(this.three.scene);
      for (let i = 0; i < TIMES_PER_CLIP; i++) {
        const seconds = 1.1 * MathUtils.seededRandom() * clip.duration;
        Object.assign(mixer.clipAction(clip), { loop: LoopOnce, clampWhenFinished: true }).reset().play();
        mixer.setTime(seconds);
        posing.play(name, false);
        posing.seek(seconds);
        this.instance.sample();
        this.compare(VERTICES_PER_TIME);
      }
      mixer.stopAllAction();
    }
    posing.stop();
    this.instance.sample();
  }

  mixMorphs() {
    const pose = this.instance.getSkeleton();
    const morphs = this.instance.getModel().getMorphs();
    for (const morph of morphs) if (morph.bone !== null) pose.setMorphWeight(morph, 2 * MathUtils.seededRandom() - 0.5);
    for (const [{ morphTargets }, object] of this.pairs) {
      object.morphTargetInfluences = morphTargets.map(({ morph }) => pose.morphWeights[morph]);
    }
    if (morphs.length > 0) this.compare(10 * VERTICES_PER_TIME);
  }
}

const reports = [];
for (const file of process.argv.slice(2)) {
  MathUtils.seededRandom(1);
  const comparison = new Comparison(await loadModel(file), await loadInThree(file));
  comparison.compare(Infinity, true);
  comparison.playClips();
  comparison.mixMorphs();
  const { poses, vertices, worst, bounds } = comparison;
  const size = Math.max(...bounds.getSize(new Vector3()).toArray()) || 1;
  reports.push({ file, poses, vertices, ...worst, bone: worst.bone / size, vertex: worst.vertex / size });
}
console.log(JSON.stringify(reports));
