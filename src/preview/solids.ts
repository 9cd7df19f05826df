/** Triangles for what has none of its own: a ragdoll's colliders, and the bones of a model without a mesh. */
import { range } from '../base/lists';
import { Quat } from '../base/math/quat';
import { Vec3 } from '../base/math/vec3';
import type { Bone, Skeleton } from '../model/skeleton';
import type { PrimitiveShape } from '../physics/shapes/primitives';
import type { RagdollProfile } from '../ragdoll/profile/profile';

export interface Solid {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** Counter-clockwise from outside. */
  readonly triangles: Uint32Array;
}

/** In the model's units, about its bone's origin and along its axes, whatever the bone's scale. */
export interface Collider extends Solid {
  readonly bone: Bone;
  /** Linear. */
  readonly colour: readonly number[];
}

const COLOURS = { left: [0.02, 0.3, 0.9], right: [0.95, 0.27, 0.02], middle: [0.03, 0.55, 0.2], trim: [0.5, 0.2, 0.8] };

const SECTORS = 20;
const RINGS_PER_CAP = 6;

type Vertex = readonly [position: Vec3, normal: Vec3];

/** Each patch is a grid of vertices, by rows. */
function solidOf(patches: readonly (readonly Vertex[])[][]): Solid {
  const vertices: Vertex[] = [];
  const triangles: number[] = [];
  for (const rows of patches) {
    for (const [row, { length }] of rows.entries()) {
      for (let at = vertices.length + 1; row > 0 && at < vertices.length + length; at++)
        triangles.push(at - length - 1, at - length, at, at - length - 1, at, at - 1);
      vertices.push(...rows[row]);
    }
  }
  return {
    positions: Float32Array.from(vertices.flatMap(([position]) => position.toArray())),
    normals: Float32Array.from(vertices.flatMap(([, normal]) => normal.toArray())),
    triangles: Uint32Array.from(triangles),
  };
}

export function capsuleSolid(a: Vec3, b: Vec3, radius: number): Solid {
  const turn = Quat.between(Vec3.Z, b.sub(a).normalize(Vec3.Z));
  const cap = (center: Vec3, firstRing: number): Vertex[][] =>
    range(RINGS_PER_CAP + 1).map((ring) => {
      const latitude = (((firstRing + ring) / RINGS_PER_CAP) * Math.PI) / 2;
      return range(SECTORS + 1).map((sector) => {
        const [longitude, reach] = [(2 * Math.PI * sector) / SECTORS, Math.cos(latitude)];
        const normal = turn.rotate(
          new Vec3(reach * Math.cos(longitude), reach * Math.sin(longitude), Math.sin(latitude)),
        );
        return [center.addScaled(normal, radius), normal];
      });
    });
  return solidOf([[...cap(a, -RINGS_PER_CAP), ...cap(b, 0)]]);
}

function boxSolid(center: Vec3, rotation: Quat, half: Vec3): Solid {
  const axes = [new Vec3(half.x, 0, 0), new Vec3(0, half.y, 0), new Vec3(0, 0, half.z)].map((v) => rotation.rotate(v));
  const face = (axis: number, side: number): Vertex[][] => {
    const [out, across, up] = [axes[axis].scale(side), axes[(axis + 1) % 3].scale(side), axes[(axis + 2) % 3]];
    const corner = (u: number, v: number): Vec3 => center.add(out).addScaled(across, u).addScaled(up, v);
    return [-1, 1].map((v) => [-1, 1].map((u) => [corner(u, v), out.normalize()]));
  };
  return solidOf(range(3).flatMap((axis) => [face(axis, 1), face(axis, -1)]));
}

function shapeSolid(shape: PrimitiveShape, scale: number): Solid {
  if (shape.type === 'box') return boxSolid(shape.center.scale(scale), shape.rotation, shape.halfExtents.scale(scale));
  const [a, b] = shape.type === 'sphere' ? [shape.center, shape.center] : [shape.centerA, shape.centerB];
  return capsuleSolid(a.scale(scale), b.scale(scale), shape.radius * scale);
}

export function collidersOf(profile: RagdollProfile | undefined, skeleton: Skeleton): Collider[] {
  if (profile === undefined) return [];
  const { bodies, metresPerUnit } = profile;
  const collider = (bone: string, shape: PrimitiveShape, colour: readonly number[]): Collider => ({
    ...shapeSolid(shape, 1 / metresPerUnit),
    bone: skeleton.resolve(bone),
    colour,
  });
  return bodies.flatMap(({ bone, side, shapes, trims }) => [
    ...shapes.map((shape) => collider(bone, shape, COLOURS[side ?? 'middle'])),
    ...trims.map((trim) => collider(trim.bone, trim.shape, COLOURS.trim)),
  ]);
}
