/** Generates one figure as VRM 0.x, VRM 1.0, VRMA or plain glTF, with whatever bone axes and stance a test wants. */
const { Quat, Vec3 } = require('tumblebone');
const { GltfFile } = require('./gltf-file');

/** Role, parent, and place in a T-pose that faces +Z. */
const T_POSE = [
  ['hips', null, [0, 1, 0]],
  ['spine', 'hips', [0, 1.1, 0]],
  ['upperChest', 'spine', [0, 1.3, 0]],
  ['head', 'upperChest', [0, 1.6, 0]],
  ...Object.entries({ left: 1, right: -1 }).flatMap(([side, x]) => [
    [`${side}Eye`, 'head', [0.03 * x, 1.7, 0.08]],
    [`${side}UpperArm`, 'upperChest', [0.2 * x, 1.5, 0]],
    [`${side}LowerArm`, `${side}UpperArm`, [0.5 * x, 1.5, 0]],
    [`${side}Hand`, `${side}LowerArm`, [0.75 * x, 1.5, 0]],
    [`${side}ThumbMetacarpal`, `${side}Hand`, [0.78 * x, 1.5, 0.03]],
    [`${side}ThumbProximal`, `${side}ThumbMetacarpal`, [0.8 * x, 1.5, 0.06]],
    [`${side}UpperLeg`, 'hips', [0.1 * x, 0.95, 0]],
    [`${side}LowerLeg`, `${side}UpperLeg`, [0.1 * x, 0.5, 0]],
    [`${side}Foot`, `${side}LowerLeg`, [0.1 * x, 0.1, 0]],
  ]),
];

const OLD_NAMES = { Metacarpal: 'Proximal', Proximal: 'Intermediate' };
const HALF_TURN = new Quat(0, 1, 0, 0);

class Figure extends GltfFile {
  nodeOf = {};

  /** `axes` gives each bone's rotation in model space, and `armDrop` lowers the arms by an angle. */
  constructor(kind, { size = 1, axes = () => new Quat(), armDrop = 0, unmapped = [] } = {}) {
    super();
    const facing = kind === 'VRM' ? HALF_TURN : new Quat();
    const frames = new Map([[null, { position: new Vec3(), rotation: new Quat() }]]);
    for (const [index, [role, parent, place]] of T_POSE.entries()) {
      const [side, isArm] = [Math.sign(place[0]), /Arm|Hand|Thumb/.test(role)];
      const shoulder = new Vec3(0.2 * side, 1.5, 0);
      const drop = Quat.fromAxisAngle(new Vec3(0, 0, -side), isArm ? armDrop : 0);
      const position = facing.rotate(drop.rotate(new Vec3(...place).sub(shoulder)).add(shoulder)).scale(size);
      const [above, rotation] = [frames.get(parent), axes(index)];
      frames.set(role, { position, rotation });
      this.add(role, parent, {
        translation: above.rotation.unrotate(position.sub(above.position)).toArray(),
        rotation: above.rotation.invert().multiply(rotation).toArray(),
      });
    }
    this.roles = T_POSE.map(([role]) => role).filter((role) => !unmapped.includes(role));
    const entries = this.roles.map((role) => [role, { node: this.nodeOf[role] }]);
    const oldEntry = ([role, { node }]) => ({
      bone: role.replace(/Metacarpal|Proximal/, (part) => OLD_NAMES[part]),
      node,
    });
    this.vrm = { humanoid: { humanBones: kind === 'VRM' ? entries.map(oldEntry) : Object.fromEntries(entries) } };
    this.json.extensions = kind === 'glTF' ? {} : { [kind]: this.vrm };
  }

  add(name, parent, node = {}) {
    this.nodeOf[name] = this.node({ name, ...node });
    const above = this.json.nodes[this.nodeOf[parent]];
    if (above) above.children = [...(above.children ?? []), this.nodeOf[name]];
    return this.nodeOf[name];
  }

  /** A mesh whose three targets move it by 1 along x, y and z. */
  addFace(parent = null) {
    const targets = [0, 1, 2].map((axis) => ({
      POSITION: this.accessor(
        'VEC3',
        Array.from({ length: 9 }, (_, i) => Number(i % 3 === axis)),
      ),
    }));
    return this.add('face', parent, { mesh: this.mesh({ targets }, { extras: { targetNames: ['happy'] } }) });
  }
}

module.exports = { Figure, HALF_TURN };
