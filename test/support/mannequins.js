/** The example mannequin, and variations on it that imitate how other tools rig a character. */
const { NodeIO } = require('@gltf-transform/core');
const { loadModel, Vec3 } = require('tumblebone');
const { JOINTS, PARTS } = require('../../dist/examples/mannequin/anatomy');
const { buildMannequin } = require('../../dist/examples/mannequin/mannequin');

const SIDES = ['L', 'R'];

/** The bone that each body should drive. */
const TRUTH = {
  pelvis: 'hips',
  spine: 'spine',
  chest: 'chest',
  neck: 'neck',
  head: 'head',
  ...Object.fromEntries(
    Object.entries({ left: 'L', right: 'R' }).flatMap(([side, suffix]) =>
      Object.entries({
        upper_arm: 'upper_arm',
        lower_arm: 'forearm',
        hand: 'hand',
        upper_leg: 'thigh',
        lower_leg: 'shin',
        foot: 'foot',
      }).map(([role, bone]) => [`${side} ${role}`, `${bone}.${suffix}`]),
    ),
  ),
};

const positionOf = (name) => JOINTS.find((joint) => joint.name === name).position;

/** `parents` rehangs joints; `extra` and `extraParts` add some; `edit` changes the finished document. */
async function mannequinBytes({ parents = {}, extra = [], extraParts = [], weights = {}, edit = () => {} } = {}) {
  const joints = [...JOINTS, ...extra].map((joint) =>
    joint.name in parents ? { ...joint, parent: parents[joint.name] } : joint,
  );
  const reweigh = (ring) => ({ ...ring, bones: ring.bones.map((bone) => weights[bone] ?? bone) });
  const parts = [...PARTS, ...extraParts].map((part) => ({ ...part, rings: part.rings.map(reweigh) }));
  const document = buildMannequin(joints, parts);
  const nodes = Object.fromEntries(
    document
      .getRoot()
      .listNodes()
      .map((node) => [node.getName(), node]),
  );
  edit(document, nodes);
  return new NodeIO().writeBinary(document);
}

const loadMannequin = async (options) => loadModel(await mannequinBytes(options));

function dropClips(document) {
  for (const clip of document.getRoot().listAnimations()) clip.dispose();
}

/** Puts the whole figure under a new node, and returns that. */
function wrap(document, nodes) {
  const armature = document.createNode('Armature').addChild(nodes.root);
  document.getRoot().listScenes()[0].addChild(armature);
  return armature;
}

/** A weighted chain of bones through the points, with a tube of this radius on it. */
function appendage(name, parent, points, radius) {
  const positions = points.map((point) => new Vec3(...point));
  const extra = positions
    .slice(0, -1)
    .map((position, i) => ({ name: `${name}${i}`, parent: i ? `${name}${i - 1}` : parent, position }));
  const along = positions.at(-1).sub(positions[0]).normalize();
  const rings = positions.map((center, i) => ({
    center,
    radii: [radius, radius],
    bones: [extra[Math.min(i, extra.length - 1)].name],
  }));
  return { extra, extraParts: [{ axes: [along.perpendicular(), along.cross(along.perpendicular())], rings }] };
}

const combine = (...all) => ({
  extra: all.flatMap(({ extra }) => extra),
  extraParts: all.flatMap(({ extraParts }) => extraParts),
});

module.exports = { SIDES, TRUTH, positionOf, mannequinBytes, loadMannequin, dropClips, wrap, appendage, combine };
