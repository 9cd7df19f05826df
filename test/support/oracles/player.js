/** Steps through the keys of a written file with glTF-Transform's scene graph, and none of our own. */
const { Document } = require('@gltf-transform/core');
const { Vec3 } = require('tumblebone');
const { elementsOf, readGlb } = require('../files/glb');

function buildNodes(json) {
  const document = new Document();
  const nodes = json.nodes.map(({ name }) => document.createNode(name));
  for (const [i, { children = [] }] of json.nodes.entries())
    for (const child of children) nodes[i].addChild(nodes[child]);
  return nodes;
}

class Player {
  constructor(bytes) {
    this.glb = readGlb(bytes);
    this.nodes = buildNodes(this.glb.json);
    this.falls = this.glb.json.animations.filter(({ name }) => name?.startsWith('ragdoll_'));
    this.reset();
  }

  reset() {
    for (const [i, { matrix, translation, rotation, scale }] of this.glb.json.nodes.entries()) {
      if (matrix) this.nodes[i].setMatrix(matrix);
      else
        this.nodes[i]
          .setTranslation(translation ?? [0, 0, 0])
          .setRotation(rotation ?? [0, 0, 0, 1])
          .setScale(scale ?? [1, 1, 1]);
    }
  }

  channelsOf({ channels, samplers }) {
    return channels.map(({ sampler, target }) => ({
      ...target,
      times: elementsOf(this.glb, samplers[sampler].input).flat(),
      keys: elementsOf(this.glb, samplers[sampler].output),
    }));
  }

  /** Poses the nodes at each key in turn, and collects what `measure` returns. */
  eachKey(clip, measure) {
    this.reset();
    const channels = this.channelsOf(clip);
    const setters = { translation: 'setTranslation', rotation: 'setRotation', scale: 'setScale' };
    return Array.from({ length: Math.max(...channels.map(({ keys }) => keys.length)) }, (_, key) => {
      for (const { node, path, keys } of channels) this.nodes[node][setters[path]](keys[key] ?? keys.at(-1));
      return measure();
    });
  }

  node(name) {
    const node = this.nodes.find((each) => each.getName() === name);
    if (!node) throw new Error(`no node ${name}`);
    return node;
  }

  position(name) {
    return Vec3.fromArray(this.node(name).getWorldTranslation());
  }

  /** The node's axes in world space. */
  axes(name) {
    const matrix = this.node(name).getWorldMatrix();
    return [0, 4, 8].map((column) => Vec3.fromArray(matrix, column).normalize());
  }
}

/**
 * The least and greatest bend, in degrees, that a knee or an elbow shows in any fall. Its hinge comes from the default
 * pose: the plane that it is bent in there, or else the one that takes its far end toward `bendsToward`.
 */
function bendRange(player, [root, middle, end], bendsToward) {
  const segments = () => [
    player.position(middle).sub(player.position(root)),
    player.position(end).sub(player.position(middle)),
  ];
  player.reset();
  const [upper, lower] = segments();
  const hinge = upper.cross(upper.angleTo(lower) > 0.35 ? lower : bendsToward).normalize();
  const local = player.axes(root).map((axis) => axis.dot(hinge));
  const bendNow = () => {
    const axis = player.axes(root).reduce((sum, each, i) => sum.addScaled(each, local[i]), new Vec3());
    const [u, l] = segments();
    return (Math.atan2(u.cross(l).dot(axis), u.dot(l)) * 180) / Math.PI;
  };
  const bends = player.falls.flatMap((clip) => player.eachKey(clip, bendNow));
  return { least: Math.min(...bends), greatest: Math.max(...bends) };
}

module.exports = { Player, bendRange };
