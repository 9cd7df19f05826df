/** Where a model's surface is, and which bones move it. */
import { range, sum } from '../../base/lists';
import { Vec3 } from '../../base/math/vec3';
import { Random } from '../../base/random';
import { type Mesh, poseVertices, vertexCount } from '../../model/meshes/mesh';
import type { Model } from '../../model/model';
import type { Bone, Skeleton } from '../../model/skeleton';
import type { SkeletonPose } from '../../model/skeleton-pose';
import { findPosers } from './mmd-bones';

const SURFACE_SAMPLES = 2000;
const VERTEX_SAMPLES = 2000;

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
  vertices(): FleshPoint[];
  /** Every bone that moves any vertex. */
  readonly weighted: ReadonlySet<Bone>;
  /** Whether it is all rigid parts, with no skinning. */
  readonly isRigid: boolean;
}

/** A rigid part belongs to the joint that it hangs from; in a rig with no joints, to its own node. */
function carrierOf(bone: Bone): Bone {
  for (let above: Bone | null = bone; above !== null; above = above.parent) if (above.isJoint) return above;
  return bone;
}

/** Finds points on a posed mesh, and the bones that move them. */
class MeshProbe {
  readonly posed: Float64Array;
  /** The weight of each of the skin's joints at the point in hand; all zeros between points. */
  readonly #totals: Float64Array;

  constructor(
    readonly mesh: Mesh,
    private readonly pose: SkeletonPose,
  ) {
    this.posed = poseVertices(mesh, pose);
    this.#totals = new Float64Array(mesh.skinning?.skin.bones.length ?? 0);
  }

  /** The point with these shares of these vertices. */
  pointAt(vertices: ArrayLike<number>, shares: ArrayLike<number>): FleshPoint {
    const { posed, mesh } = this;
    const { bones } = this.pose.skeleton;
    const position = new Vec3();
    for (let k = 0; k < vertices.length; k++) {
      const at = 3 * vertices[k];
      position.set(
        position.x + shares[k] * posed[at],
        position.y + shares[k] * posed[at + 1],
        position.z + shares[k] * posed[at + 2],
      );
    }
    if (mesh.skinning === null) return { position, bone: carrierOf(bones[mesh.bone]), partner: null };

    const { influences, joints, weights, skin } = mesh.skinning;
    const slots = influences * vertices.length;
    const slotAt = (n: number): number => vertices[Math.floor(n / influences)] * influences + (n % influences);
    for (let n = 0; n < slots; n++)
      this.#totals[joints[slotAt(n)]] += shares[Math.floor(n / influences)] * weights[slotAt(n)];
    let first = { joint: 0, weight: 0 };
    let second = first;
    for (let n = 0; n < slots; n++) {
      const joint = joints[slotAt(n)];
      const weight = this.#totals[joint];
      this.#totals[joint] = 0;
      if (weight > first.weight) second = first;
      if (weight > first.weight) first = { joint, weight };
      else if (weight > second.weight) second = { joint, weight };
    }
    return {
      position,
      bone: bones[skin.bones[first.joint]],
      partner: second.weight > 0.1 ? bones[skin.bones[second.joint]] : null,
    };
  }
}

function triangleAreas({ mesh: { triangles }, posed: p }: MeshProbe): Float64Array {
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

function sampleSurface(probes: readonly MeshProbe[]): FleshPoint[] {
  const areas = probes.map(triangleAreas);
  const spacing = sum(areas.map((each) => each.reduce((total, area) => total + area, 0))) / SURFACE_SAMPLES;
  if (!(spacing > 0 && spacing < Infinity)) return [];
  const random = new Random();
  const points: FleshPoint[] = [];
  let untilNext = spacing / 2;
  for (const [m, probe] of probes.entries()) {
    for (let triangle = 0; triangle < areas[m].length; triangle++) {
      for (untilNext -= areas[m][triangle]; untilNext < 0; untilNext += spacing) {
        const depth = Math.sqrt(random.between(0, 1));
        const across = random.between(0, depth);
        points.push(
          probe.pointAt(probe.mesh.triangles.subarray(3 * triangle, 3 * triangle + 3), [
            1 - depth,
            across,
            depth - across,
          ]),
        );
      }
    }
  }
  return points;
}

function sampleVertices(probes: readonly MeshProbe[]): FleshPoint[] {
  const stride = Math.ceil(sum(probes.map(({ mesh }) => vertexCount(mesh))) / VERTEX_SAMPLES);
  return probes.flatMap((probe) =>
    range(Math.ceil(vertexCount(probe.mesh) / stride)).map((i) => probe.pointAt([i * stride], [1])),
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

/** The bones that the model's own physics swings, such as hair and skirts, and those that they carry. */
function secondaryBones(model: Model): Set<Bone> {
  const modes = new Map(model.getPhysics()?.bodies.map(({ bone, mode }) => [bone, mode]));
  const secondary = new Set<Bone>();
  for (const bone of model.getSkeleton().bones) {
    const isSwung = modes.has(bone)
      ? modes.get(bone) !== 'kinematic'
      : bone.parent !== null && secondary.has(bone.parent);
    if (isSwung) secondary.add(bone);
  }
  return secondary;
}

/** In a model with joints, a mesh that hangs from none of them is scenery, and no part of the figure. */
export function figureMeshes(model: Model): Mesh[] {
  const { bones } = model.getSkeleton();
  const hasJoints = bones.some((bone) => bone.isJoint);
  return model
    .getMeshes()
    .filter((mesh) => !hasJoints || mesh.skinning !== null || carrierOf(bones[mesh.bone]).isJoint);
}

/** Leaves out what the model's own physics swings, which a ragdoll must neither fit nor hold up. */
export function sampleFlesh(model: Model, pose: SkeletonPose): Flesh {
  const meshes = figureMeshes(model);
  const probes = meshes.map((mesh) => new MeshProbe(mesh, pose));
  const [secondary, posers] = [secondaryBones(model), findPosers(pose.skeleton)];
  const ofBody = (points: readonly FleshPoint[]): FleshPoint[] =>
    points
      .filter(({ bone }) => !secondary.has(bone))
      .map(({ position, bone, partner }) => ({
        position,
        bone: posers[bone.index],
        partner: partner && posers[partner.index],
      }));
  const weighted = [...weightedBones(meshes, pose.skeleton)].filter((bone) => !secondary.has(bone));
  return {
    surface: ofBody(sampleSurface(probes)),
    vertices: () => ofBody(sampleVertices(probes)),
    weighted: new Set(weighted.map(({ index }) => posers[index])),
    isRigid: meshes.every(({ skinning }) => skinning === null),
  };
}
