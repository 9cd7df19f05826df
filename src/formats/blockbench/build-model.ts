import { getOrAdd } from '../../base/lists';
import { Vec3 } from '../../base/math/vec3';
import { uniqueName } from '../../base/text';
import type { Material } from '../../model/meshes/material';
import type { Mesh } from '../../model/meshes/mesh';
import { Model } from '../../model/model';
import { type Bone, Skeleton } from '../../model/skeleton';
import { SkeletonPose } from '../../model/skeleton-pose';
import { METRES_PER_PIXEL, rotationZyx } from './axes';
import { buildSkinning } from './build-skinning';
import { areaVector, type Face, type Figure, type Part } from './figure';
import { BlockbenchModelData } from './model-data';

/** In square pixels. The edges of a flat cube have less. */
const MIN_AREA = 1e-12;

/** From the figure's pixels to the model's metres. */
function offsetOf(point: Vec3, pivot: Vec3): Vec3 {
  return point.sub(pivot).scale(METRES_PER_PIXEL);
}

function buildMesh(bone: Bone, rest: SkeletonPose, { name, pivot }: Part, faces: readonly Face[]): Mesh {
  const [positions, normals, coordinates, triangles]: number[][] = [[], [], [], []];
  for (const { corners } of faces) {
    const first = positions.length / 3;
    const normal = areaVector(corners).normalize().toArray();
    for (const { position, u, v } of corners) {
      positions.push(...offsetOf(position, pivot).toArray());
      normals.push(...normal);
      coordinates.push(u, v);
    }
    for (let i = 2; i < corners.length; i++) triangles.push(first, first + i - 1, first + i);
  }
  return {
    name,
    bone: bone.index,
    positions: Float32Array.from(positions),
    triangles: Uint32Array.from(triangles),
    skinning: buildSkinning(
      faces.flatMap(({ corners }) => corners),
      bone,
      rest,
    ),
    attributes: new Map([
      ['NORMAL', { size: 3, values: Float32Array.from(normals) }],
      ['TEXCOORD_0', { size: 2, values: Float32Array.from(coordinates) }],
    ]),
    material: faces[0].material,
  };
}

/** One for each material. */
function buildMeshes(bone: Bone, rest: SkeletonPose, part: Part): Mesh[] {
  const byMaterial = new Map<Material | null, Face[]>();
  for (const face of part.faces) {
    if (areaVector(face.corners).length() < MIN_AREA) continue;
    getOrAdd(byMaterial, face.material, () => []).push(face);
  }
  return Array.from(byMaterial.values(), (faces) => buildMesh(bone, rest, part, faces));
}

function buildSkeleton(parts: readonly Part[]): Skeleton {
  return new Skeleton(
    parts.map(({ name, parent, pivot, degrees }) => ({
      name,
      parent,
      translation: offsetOf(pivot, parent === null ? Vec3.ZERO : parts[parent].pivot),
      rotation: rotationZyx(degrees),
    })),
  );
}

/** A locator whose name is blank or taken gains `#<number>`. */
function defineAnchors(model: Model, parts: readonly Part[]): void {
  const taken = { has: (name: string) => name.trim() === '' || model.anchor(name) !== null };
  let count = 0;
  for (const bone of model.getSkeleton().bones) {
    const { locators, pivot } = parts[bone.sourceIndex];
    for (const { name, position, degrees } of locators) {
      model.defineAnchor({
        name: uniqueName(name, count, taken),
        bone,
        translation: offsetOf(position, pivot),
        rotation: rotationZyx(degrees),
      });
      count++;
    }
  }
}

export function buildModel(figure: Figure, files: readonly string[], warnings: readonly string[]): Model {
  const { parts } = figure;
  const skeleton = buildSkeleton(parts);
  const rest = new SkeletonPose(skeleton);
  const meshes = skeleton.bones.flatMap((bone) => buildMeshes(bone, rest, parts[bone.sourceIndex]));
  const model = new Model(skeleton, meshes, new BlockbenchModelData(figure, files, warnings));
  defineAnchors(model, parts);
  return model;
}
