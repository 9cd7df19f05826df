/** Puts what babylon-mmd reads from a PMX in the terms of our `MmdDocument`. */

const MORPH_KINDS = ['group', 'vertex', 'bone', 'uv', 'uv1', 'uv2', 'uv3', 'uv4', 'material', 'flip', 'impulse'];
const JOINT_KINDS = ['spring', 'six-axis', 'point', 'cone', 'slider', 'hinge'];

/** `pairs` is like "ours:theirs same". */
const renamed = (pairs) => (item) =>
  Object.fromEntries(pairs.split(/\s+/).map((pair) => [pair.split(':')[0], item[pair.split(':').at(-1)]]));
const part = (values, index, size) => values.slice(size * index, size * (index + 1));
const padded = (values, filler) => [0, 1, 2, 3].map((i) => values[i] ?? filler);

function weightsOf({ boneWeight: { boneWeights } }) {
  const first = boneWeights?.boneWeight0 ?? boneWeights ?? 1;
  return Array.isArray(first) ? first : [first, Math.fround(1 - first), 0, 0];
}

function verticesOf(vertices, extraUvCount) {
  const sdefOf = ({ boneWeight: { boneWeights: sdef } }) =>
    sdef?.c ? [...sdef.c, ...sdef.r0, ...sdef.r1] : Array(9).fill(0);
  return {
    positions: vertices.flatMap(({ position }) => position),
    normals: vertices.flatMap(({ normal }) => normal),
    uvs: vertices.flatMap(({ uv }) => uv),
    extraUvs: Array.from({ length: extraUvCount }, (_, set) =>
      vertices.flatMap(({ additionalVec4 }) => additionalVec4[set]),
    ),
    deforms: vertices.map(({ weightType }) => weightType),
    bones: vertices.flatMap(({ boneWeight }) => padded([boneWeight.boneIndices].flat(), -1)),
    weights: vertices.flatMap(weightsOf),
    sdef: vertices.some(({ weightType }) => weightType === 3) ? vertices.flatMap(sdefOf) : null,
    edgeScales: vertices.map(({ edgeScale }) => edgeScale),
  };
}

function boneOf(bone) {
  const { flag, appendTransform: append } = bone;
  const has = (bit) => (flag & bit) !== 0;
  return {
    ...renamed('name englishName position parent:parentBoneIndex layer:transformOrder')(bone),
    isAfterPhysics: has(0x1000),
    tail: bone.tailPosition,
    append: append
      ? {
          source: append.parentIndex,
          ratio: append.ratio,
          rotation: has(0x100),
          translation: has(0x200),
          isLocal: has(0x80),
        }
      : null,
    fixedAxis: bone.axisLimit ?? null,
    localAxes: bone.localVector ?? null,
  };
}

function chainsOf({ ik }, controller) {
  if (!ik) return [];
  const links = ik.links.map(({ target, limitation }) => ({
    bone: target,
    limit: limitation ? renamed('lower:minimumAngle upper:maximumAngle')(limitation) : null,
  }));
  return { controller, ...renamed('effector:target iterations:iteration step:rotationConstraint')(ik), links };
}

function offsetsOf(kind, morph) {
  const each = (make) => ({ offsets: morph.indices.map(make) });
  if (kind === 'group' || kind === 'flip') return each((index, i) => ({ morph: index, ratio: morph.ratios[i] }));
  if (kind === 'bone')
    return each((bone, i) => ({
      bone,
      translation: part(morph.positions, i, 3),
      rotation: part(morph.rotations, i, 4),
    }));
  if (kind === 'impulse')
    return each((body, i) => ({
      body,
      isLocal: morph.isLocals[i],
      velocity: part(morph.velocities, i, 3),
      torque: part(morph.torques, i, 3),
    }));
  if (kind !== 'material') return { vertices: morph.indices, deltas: morph.positions ?? morph.offsets };
  const rest = renamed(`material:index operation diffuse specular shininess ambient edgeColor edgeSize
    textureTint:textureColor sphereTint:sphereTextureColor toonTint:toonTextureColor`);
  return { offsets: morph.elements.map((offset) => rest({ ...offset, operation: ['multiply', 'add'][offset.type] })) };
}

const materialOf = renamed(`name englishName diffuse specular shininess ambient flags:flag edgeColor edgeSize
  texture:textureIndex sphereTexture:sphereTextureIndex sphereMode:sphereTextureMode isToonShared:isSharedToonTexture
  toon:toonTextureIndex memo:comment indexCount`);
const bodyOf = renamed(`name englishName bone:boneIndex group:collisionGroup mask:collisionMask shape size:shapeSize
  position:shapePosition rotation:shapeRotation mass linearDamping angularDamping restitution:repulsion friction mode:physicsMode`);
const jointOf = renamed(`name englishName kind bodyA:rigidbodyIndexA bodyB:rigidbodyIndexB position rotation
  linearLower:positionMin linearUpper:positionMax angularLower:rotationMin angularUpper:rotationMax
  linearSpring:springPosition angularSpring:springRotation`);

function theirsAsOurs({ header, vertices, indices, textures, materials, bones, morphs, rigidBodies, joints }) {
  return {
    ...renamed('name:modelName englishName:englishModelName comment englishComment')(header),
    vertices: verticesOf(vertices, header.additionalVec4Count),
    indices,
    textures,
    materials: materials.map(materialOf),
    bones: bones.map(boneOf),
    ikChains: bones.flatMap(chainsOf),
    morphs: morphs.map((morph) => {
      const kind = MORPH_KINDS[morph.type];
      return { ...renamed('name englishName panel:category')(morph), kind, ...offsetsOf(kind, morph) };
    }),
    bodies: rigidBodies.map((body) => bodyOf({ ...body, shape: ['sphere', 'box', 'capsule'][body.shapeType] })),
    joints: joints.map((joint) => jointOf({ ...joint, kind: JOINT_KINDS[joint.type] })),
  };
}

module.exports = { theirsAsOurs };
