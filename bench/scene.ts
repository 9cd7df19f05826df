/** The one description of a world that every contender builds from. Metres and kilograms, y up, and no sleeping. */
import type { Quat, Vec3 } from './math.js';
import type { RigJoint } from './ragdolls/rig.js';

export const GRAVITY: Vec3 = [0, -9.81, 0];
export const STEP_SECONDS = 1 / 60;

/** A capsule lies along its y. */
export type Shape =
  | { kind: 'box'; halfExtents: Vec3 }
  | { kind: 'sphere'; radius: number }
  | { kind: 'capsule'; radius: number; halfHeight: number };

/** Like bodies share one of these, so that an engine can share its own shape between them. */
export type Solid = Shape & { mass: number };

export interface Body {
  solid: Solid;
  position: Vec3;
  rotation: Quat;
  /** In N·s, at the centre, before the first step. */
  impulse?: Vec3;
}

export interface Joint {
  /** Shared by like joints. */
  definition: RigJoint;
  /** Indices into the scene's bodies. */
  parent: number;
  child: number;
}

export interface StaticBox {
  center: Vec3;
  halfExtents: Vec3;
}

/** Of every body and static box, so that the engines' rules for mixing two materials agree. */
export interface Material {
  friction: number;
  restitution: number;
  linearDamping: number;
  angularDamping: number;
}

/** Its triangles are counter-clockwise from above. */
export interface Terrain {
  vertices: Float32Array;
  indices: Uint32Array;
}

export interface Scene {
  statics: StaticBox[];
  terrain?: Terrain;
  bodies: Body[];
  joints: Joint[];
  material: Material;
  /** When false, bodies meet only what is static. */
  bodiesCollide: boolean;
}

/** Its top is y = 0. */
export const GROUND: StaticBox = { center: [0, -1, 0], halfExtents: [50, 1, 50] };

export function volumeOf(shape: Shape): number {
  if (shape.kind === 'box') return 8 * shape.halfExtents[0] * shape.halfExtents[1] * shape.halfExtents[2];
  const length = shape.kind === 'capsule' ? 2 * shape.halfHeight : 0;
  return Math.PI * shape.radius ** 2 * (length + (4 / 3) * shape.radius);
}

/** One world that holds several scenes, which must stand apart, be of one material and have no joints. */
export function mergeScenes(scenes: Scene[]): Scene {
  if (scenes.length === 1) return scenes[0];
  return {
    ...scenes[0],
    statics: [...new Set(scenes.flatMap((scene) => scene.statics))],
    bodies: scenes.flatMap((scene) => scene.bodies),
  };
}

/** Places on the ground, row by row in a square grid about the origin. */
export function gridPlaces(count: number, spacing: number): Vec3[] {
  const side = Math.ceil(Math.sqrt(count));
  const centred = (cell: number): number => (cell - (side - 1) / 2) * spacing;
  return Array.from({ length: count }, (_, index) => [centred(index % side), 0, centred(Math.floor(index / side))]);
}
