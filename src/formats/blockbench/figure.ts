/** What the readers of both formats yield. Places are pixels in the editor's axes, before any bone turns. */
import type { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { Material } from '../../model/meshes/material';

/** How much a part moves a vertex of an armature's mesh. */
export interface Influence {
  readonly part: number;
  readonly weight: number;
}

export interface Corner {
  readonly position: Vec3;
  /** As fractions of the texture, from its top left. */
  readonly u: number;
  readonly v: number;
  readonly influences?: readonly Influence[];
}

export interface Face {
  /** Anticlockwise, seen from outside. */
  readonly corners: readonly Corner[];
  readonly material: Material | null;
}

export interface Locator {
  readonly name: string;
  readonly position: Vec3;
  readonly degrees: Vec3;
}

/** A bone, with what it carries. */
export interface Part {
  readonly name: string;
  /** What a .bbmodel's animations call it. */
  readonly uuid?: string;
  /** The index of another part. */
  readonly parent: number | null;
  readonly pivot: Vec3;
  readonly degrees: Vec3;
  readonly faces: Face[];
  readonly locators: Locator[];
}

export interface Figure {
  readonly format: string;
  /** What the file calls it, such as "geometry.cow". It may be empty. */
  readonly identifier: string;
  readonly parts: readonly Part[];
}

export interface TextureSize {
  readonly width: number;
  readonly height: number;
}

export function moveFaces(faces: readonly Face[], move: (position: Vec3) => Vec3): Face[] {
  return faces.map(({ corners, material }) => ({
    corners: corners.map((corner) => ({ ...corner, position: move(corner.position) })),
    material,
  }));
}

export function rotateFaces(faces: readonly Face[], rotation: Quat, pivot: Vec3): Face[] {
  return moveFaces(faces, (position) => rotation.rotate(position.sub(pivot)).add(pivot));
}

/** Along the outward normal, and as long as twice the area. */
export function areaVector(corners: readonly Corner[]): Vec3 {
  let total = new Vec3();
  for (let i = 2; i < corners.length; i++) {
    const start = corners[0].position;
    total = total.add(corners[i - 1].position.sub(start).cross(corners[i].position.sub(start)));
  }
  return total;
}

/** Finds the first of a name. An exact match is preferred, but case and stray spaces are forgiven. */
export function nameIndex(names: readonly string[]): (name: string) => number | null {
  const entries = [...names.entries()].reverse();
  const exact = new Map(entries.map(([index, name]) => [name, index]));
  const folded = new Map(entries.map(([index, name]) => [name.trim().toLowerCase(), index]));
  return (name) => exact.get(name) ?? folded.get(name.trim().toLowerCase()) ?? null;
}
