/** Where a model's surface is, and which bones move it. */
import { sum } from '../../base/lists';
import { Random } from '../../base/random';
import { Vec3 } from '../../base/vec3';
import { type Mesh, poseVertices, vertexCount } from '../../model/mesh';
import type { Model } from '../../model/model';
import type { Bone, Skeleton } from '../../model/skeleton';
import type { SkeletonPose } from '../../model/skeleton-pose';

const SURFACE_SAMPLES = 4000;
const VERTEX_SAMPLES = 4000;

export interface FleshPoint {
  /** In model space. */
  readonly position: Vec3;
  /** The bone that moves it most. */
  readonly bone: Bone;
  /** The next strongest, where two share it: evidence that they are neighbours in the body. */
  readonly partner: Bone | null;
}

export interface Flesh {
  /** Spread evenly by area, so that a dense face counts for no more than a plain back. */
  readonly surface: readonly FleshPoint[];
  /** A fair share of the vertices, for the small, dense parts that the surface points miss. */
  readonly vertices: readonly FleshPoint[];
  /** Every bone that moves any vertex. */
  readonly weighted: ReadonlySet<Bone>;
}

/** A rigid part belongs to the joint that it hangs from; in a rig with no joints, to its own node. */
function carrierOf(bone: Bone): Bone {
  for (let above: Bone | null = bone; above !== null; above = above.parent) if (above.isJoint) return above;
  return bone;
}

/** The point with these shares of these vertices. */
function pointOn(
  mesh: Mesh,
  posed: Float64Array,
  skeleton: Skeleton,
  shares: [vertex: number, share: number][],
): FleshPoint {
  const position = shares.reduce(
    (total, [vertex, share]) => total.addScaled(Vec3.fromArray(posed, 3 * vertex), share),
    new Vec3(),
  );
  if (mesh.skinning === null) return { position, bone: carrierOf(skeleton.bones[mesh.bone]), partner: null };

  const { influences, joints, weights, skin } = mesh.skinning;
  const totals = new Map<number, number>();
  for (const [vertex, share] of shares) {
    for (let i = vertex * influences; i < (vertex + 1) * influences; i++) {
      if (weights[i] > 0) totals.set(joints[i], (totals.get(joints[i]) ?? 0) + share * weights[i]);
    }
  }
  const [first, second] = [...totals].sort((a, b) => b[1] - a[1]);
  const partner = second?.[1] > 0.1 ? skeleton.bones[skin.bones[second[0]]] : null;
  return { position, bone: skeleton.bones[skin.bones[first[0]]], partner };
}

function triangleAreas({ triangles }: Mesh, p: Float64Array): Float64Array {
  const areas = new Float64Array(triangles.length / 3);
  for (let i = 0; i < areas.length; i++) {
    const a = 3 * triangles[3 * i];
    const b = 3 * triangles[3 * i + 1];
    const c = 3 * triangles[3 * i + 2];
    const u = new Vec3(p[b] - p[a], p[b + 1] - p[a + 1], p[b + 2] - p[a + 2]);
    areas[i] = u.cross(new Vec3(p[c] - p[a], p[c + 1] - p[a + 1], p[c + 2] - p[a + 2])).length() / 2;
  }
  return areas;
}

function sampleSurface(meshes: readonly Mesh[], posed: Float64Array[], skeleton: Skeleton): FleshPoint[] {
  const areas = meshes.map((mesh, m) => triangleAreas(mesh, posed[m]));
  const spacing = sum(areas.map((each) => each.reduce((total, area) => total + area, 0))) / SURFACE_SAMPLES;
  if (!(spacing > 0 && spacing < Infinity)) return [];
  const random = new Random();
  const points: FleshPoint[] = [];
  let untilNext = spacing / 2;
  for (const [m, mesh] of meshes.entries()) {
    for (let triangle = 0; triangle < areas[m].length; triangle++) {
      for (untilNext -= areas[m][triangle]; untilNext < 0; untilNext += spacing) {
        const [depth, across] = [Math.sqrt(random.between(0, 1)), random.between(0, 1)];
        const shares = [1 - depth, depth * across, depth * (1 - across)];
        points.push(
          pointOn(
            mesh,
            posed[m],
            skeleton,
            shares.map((share, k) => [mesh.triangles[3 * triangle + k], share]),
          ),
        );
      }
    }
  }
  return points;
}

function sampleVertices(meshes: readonly Mesh[], posed: Float64Array[], skeleton: Skeleton): FleshPoint[] {
  const stride = Math.ceil(sum(meshes.map(vertexCount)) / VERTEX_SAMPLES);
  return meshes.flatMap((mesh, m) =>
    Array.from({ length: Math.ceil(vertexCount(mesh) / stride) }, (_, i) =>
      pointOn(mesh, posed[m], skeleton, [[i * stride, 1]]),
    ),
  );
}

function weightedBones(meshes: readonly Mesh[], { bones }: Skeleton): Set<Bone> {
  const isWeighted = new Uint8Array(bones.length);
  for (const { skinning, bone } of meshes) {
    if (skinning === null) {
      isWeighted[carrierOf(bones[bone]).index] = 1;
      continue;
    }
    const { skin, joints, weights } = skinning;
    for (let i = 0; i < weights.length; i++) if (weights[i] > 0) isWeighted[skin.bones[joints[i]]] = 1;
  }
  return new Set(bones.filter(({ index }) => isWeighted[index]));
}

/** In a model with joints, a mesh that hangs from none of them is scenery, and no part of the figure. */
export function figureMeshes(model: Model): Mesh[] {
  const { bones } = model.getSkeleton();
  const hasJoints = bones.some((bone) => bone.isJoint);
  return model
    .getMeshes()
    .filter((mesh) => !hasJoints || mesh.skinning !== null || carrierOf(bones[mesh.bone]).isJoint);
}

export function sampleFlesh(model: Model, pose: SkeletonPose): Flesh {
  const meshes = figureMeshes(model);
  const posed = meshes.map((mesh) => poseVertices(mesh, pose));
  return {
    surface: sampleSurface(meshes, posed, pose.skeleton),
    vertices: sampleVertices(meshes, posed, pose.skeleton),
    weighted: weightedBones(meshes, pose.skeleton),
  };
}
