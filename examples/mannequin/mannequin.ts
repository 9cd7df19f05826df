import { type Accessor, Document, type GLTF, type Node, type TypedArray } from '@gltf-transform/core';
import { Vec3 } from 'tumblebone';
import { JOINTS, type JointPlan, PARTS, type Part } from './anatomy';
import { buildSurface } from './surface';
import { WALK, WALK_TIMES } from './walk';

function addAccessor(document: Document, type: GLTF.AccessorType, array: TypedArray): Accessor {
  return document.createAccessor().setType(type).setArray(array).setBuffer(document.getRoot().listBuffers()[0]);
}

function addJoints(document: Document, joints: readonly JointPlan[]): Map<string, Node> {
  const nodes = new Map(joints.map(({ name }) => [name, document.createNode(name)]));
  for (const [index, node] of [...nodes.values()].entries()) {
    const { parent, position } = joints[index];
    node.setTranslation(position.sub(joints.find(({ name }) => name === parent)?.position ?? Vec3.ZERO).toArray());
    (nodes.get(parent ?? '') ?? document.getRoot().listScenes()[0]).addChild(node);
  }
  return nodes;
}

function addSkinnedMesh(
  document: Document,
  joints: readonly JointPlan[],
  parts: readonly Part[],
  nodes: Iterable<Node>,
): void {
  const surface = buildSurface(parts, joints);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', addAccessor(document, 'VEC3', Float32Array.from(surface.positions)))
    .setAttribute('NORMAL', addAccessor(document, 'VEC3', Float32Array.from(surface.normals)))
    .setAttribute('JOINTS_0', addAccessor(document, 'VEC4', Uint8Array.from(surface.joints)))
    .setAttribute('WEIGHTS_0', addAccessor(document, 'VEC4', Float32Array.from(surface.weights)))
    .setIndices(addAccessor(document, 'SCALAR', Uint16Array.from(surface.indices)))
    .setMaterial(document.createMaterial('wood').setBaseColorFactor([0.72, 0.48, 0.26, 1]).setMetallicFactor(0));

  const inverseBinds = joints.flatMap(({ position: { x, y, z } }) => [
    1,
    0,
    0,
    0,
    0,
    1,
    0,
    0,
    0,
    0,
    1,
    0,
    -x,
    -y,
    -z,
    1,
  ]);
  const skin = document
    .createSkin()
    .setInverseBindMatrices(addAccessor(document, 'MAT4', Float32Array.from(inverseBinds)));
  for (const node of nodes) skin.addJoint(node);
  const mesh = document.createMesh('mannequin').addPrimitive(primitive);
  document.getRoot().listScenes()[0].addChild(document.createNode('mannequin').setMesh(mesh).setSkin(skin));
}

function addWalk(document: Document, nodes: ReadonlyMap<string, Node>): void {
  const walk = document.createAnimation('walk');
  const times = addAccessor(document, 'SCALAR', Float32Array.from(WALK_TIMES));
  for (const { joint, path, values } of WALK) {
    const output = addAccessor(document, path === 'rotation' ? 'VEC4' : 'VEC3', Float32Array.from(values));
    const sampler = document.createAnimationSampler().setInput(times).setOutput(output);
    const channel = document
      .createAnimationChannel()
      .setTargetNode(nodes.get(joint) ?? null)
      .setTargetPath(path);
    walk.addSampler(sampler).addChannel(channel.setSampler(sampler));
  }
}

/** A skinned figure with a clip named "walk". Pass other joints or parts for a variation on it. */
export function buildMannequin(joints = JOINTS, parts = PARTS): Document {
  const document = new Document();
  document.createBuffer();
  document.getRoot().setDefaultScene(document.createScene());
  const nodes = addJoints(document, joints);
  addSkinnedMesh(document, joints, parts, nodes.values());
  addWalk(document, nodes);
  return document;
}
