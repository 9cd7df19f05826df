/** Turns a show's meshes and colliders into three.js objects. */
import {
  type Bone,
  BufferAttribute,
  BufferGeometry,
  ClampToEdgeWrapping,
  Color,
  DoubleSide,
  FrontSide,
  LinearFilter,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  MirroredRepeatWrapping,
  NearestFilter,
  Object3D,
  RepeatWrapping,
  Skeleton,
  SkinnedMesh,
  SRGBColorSpace,
  Texture,
} from 'three';
import type { ShowImage, ShowMesh, ShowSolid, ShowTexture } from '../show.js';

const WRAPPING = { repeat: RepeatWrapping, mirror: MirroredRepeatWrapping, clamp: ClampToEdgeWrapping };

/** What is nearly clear must neither hide what is behind it nor cast a shadow. */
const FAINTEST_BLEND = 0.05;

/** Null if the browser cannot read it. */
export async function decodeImage({ mimeType, bytes }: ShowImage): Promise<Texture | null> {
  const blob = new Blob([bytes.slice()], { type: mimeType });
  const options = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;
  const bitmap = await createImageBitmap(blob, options).catch(() => null);
  return bitmap && new Texture(bitmap);
}

function mapOf({ image, wrap, filter }: ShowTexture, images: readonly (Texture | null)[]): Texture | null {
  const map = images[image]?.clone() ?? null;
  if (map === null) return null;
  [map.wrapS, map.wrapT] = wrap.map((mode) => WRAPPING[mode]);
  map.magFilter = filter === 'nearest' ? NearestFilter : LinearFilter;
  map.colorSpace = SRGBColorSpace;
  map.flipY = false;
  map.needsUpdate = true;
  return map;
}

export function geometryOf({ positions, normals, triangles }: Omit<ShowSolid, 'bone' | 'colour'>): BufferGeometry {
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(triangles, 1));
  if (normals !== null) geometry.setAttribute('normal', new BufferAttribute(normals, 3));
  return geometry.setAttribute('position', new BufferAttribute(positions, 3));
}

function materialOf(mesh: ShowMesh, images: readonly (Texture | null)[]): MeshStandardMaterial {
  const { colour, texture, alphaMode, alphaCutoff } = mesh;
  return new MeshStandardMaterial({
    color: new Color().fromArray(colour),
    opacity: colour[3],
    map: texture && mapOf(texture, images),
    vertexColors: mesh.vertexColours !== null,
    flatShading: mesh.normals === null,
    side: mesh.doubleSided ? DoubleSide : FrontSide,
    transparent: alphaMode === 'BLEND',
    alphaTest: { OPAQUE: 0, MASK: alphaCutoff, BLEND: FAINTEST_BLEND }[alphaMode],
    roughness: 0.75,
  });
}

/** It is hung on its bone. A skinned mesh, which takes no notice of its parent, goes on the root. */
export function addMesh(
  mesh: ShowMesh,
  root: Object3D,
  bones: readonly Bone[],
  images: readonly (Texture | null)[],
): Mesh {
  const { texture, vertexColours, skin, morphs } = mesh;
  const geometry = geometryOf(mesh);
  if (texture !== null) geometry.setAttribute('uv', new BufferAttribute(texture.coordinates, 2));
  if (vertexColours !== null)
    geometry.setAttribute('color', new BufferAttribute(vertexColours.values, vertexColours.size));
  if (morphs.length > 0) geometry.morphAttributes.position = morphs.map(({ deltas }) => new BufferAttribute(deltas, 3));
  geometry.morphTargetsRelative = true;

  const object = new (skin === null ? Mesh : SkinnedMesh)(geometry, materialOf(mesh, images));
  if (skin !== null && object instanceof SkinnedMesh) {
    geometry.setAttribute('skinIndex', new BufferAttribute(skin.joints, 4));
    geometry.setAttribute('skinWeight', new BufferAttribute(skin.weights, 4));
    const joints = Array.from(skin.bones, (bone) => bones[bone]);
    const inverseBinds = joints.map((_, joint) => new Matrix4().fromArray(skin.inverseBinds, 16 * joint));
    object.bind(new Skeleton(joints, inverseBinds), new Matrix4());
  }
  object.castShadow = true;
  // Its bounds are those of the default pose.
  object.frustumCulled = false;
  (skin === null ? bones[mesh.bone] : root).add(object);
  return object;
}

/** Depth is drawn first, so that of colliders that overlap only the nearest tints the picture. */
export function makeCollider(collider: ShowSolid): Object3D {
  const geometry = geometryOf(collider);
  const color = new Color().fromArray(collider.colour);
  return new Object3D().add(
    new Mesh(geometry, new MeshBasicMaterial({ colorWrite: false, polygonOffset: true, polygonOffsetFactor: 1 })),
    new Mesh(geometry, new MeshStandardMaterial({ color, roughness: 0.4, transparent: true, opacity: 0.62 })),
  );
}
