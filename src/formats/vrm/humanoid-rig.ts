import { checkObject, invalidArgument } from '../../base/checks';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import { closestName, quote } from '../../base/text';
import type { Model } from '../../model/model';
import type { Bone } from '../../model/skeleton';
import { SkeletonPose } from '../../model/skeleton-pose';
import { ROLES } from './roles';

/** Bones' names by their roles in VRM 1.0's words, such as `{ hips: 'pelvis', leftUpperArm: 'upperarm_l' }`. */
export type HumanoidMap = Readonly<Record<string, string>>;

const UP = new Vec3(0, 1, 0);
const DOWN = new Vec3(0, -1, 0);

/** For each part of a limb, the bone at its end, and where it points in a T-pose that faces +Z. */
const T_POSE = new Map<string, [end: string, direction: Vec3]>(
  Object.entries({ left: new Vec3(1, 0, 0), right: new Vec3(-1, 0, 0) }).flatMap(([side, outward]) => [
    [`${side}UpperArm`, [`${side}LowerArm`, outward]],
    [`${side}LowerArm`, [`${side}Hand`, outward]],
    [`${side}UpperLeg`, [`${side}LowerLeg`, DOWN]],
    [`${side}LowerLeg`, [`${side}Foot`, DOWN]],
  ]),
);

function givenRoles(model: Model, map: HumanoidMap, name: string): [string, Bone][] {
  const roles = Object.entries(checkObject(map, name)).map(([role, boneName]): [string, Bone] => {
    if (!ROLES.includes(role)) {
      throw invalidArgument(
        `each key of ${name}`,
        `a VRM role, such as ${quote(closestName(role, ROLES) ?? 'hips')}`,
        role,
      );
    }
    const bone = model.getSkeleton().bone(boneName);
    if (bone === null) throw invalidArgument(`${name}.${role}`, "the name of one of the model's bones", boneName);
    return [role, bone];
  });
  if (new Set(Object.values(map)).size < roles.length) throw invalidArgument(name, 'a map with no bone twice', map);
  return roles;
}

/** A model's humanoid bones, and what relates its default pose to a T-pose that faces +Z. */
export class HumanoidRig {
  /** By role, parents first. */
  readonly bones: ReadonlyMap<string, Bone>;
  readonly rest: SkeletonPose;
  /** Takes +Z to the way that the model faces. */
  readonly facing: Quat;
  readonly #toTPose = new Map<Bone, Quat>();

  constructor(model: Model, map: HumanoidMap | undefined, mapName: string) {
    const roles = map === undefined ? [...model.getSkeleton().humanoidBones()] : givenRoles(model, map, mapName);
    this.bones = new Map(roles.sort(([, a], [, b]) => a.index - b.index));
    this.rest = new SkeletonPose(model.getSkeleton());
    this.facing = this.#findFacing(model.getData()?.facing ?? 1);
    // A VRM is in its own T-pose by definition, and keeps its stance.
    if (!model.getData()?.format.startsWith('VRM')) this.#straightenLimbs();
  }

  /** In model space, what takes a bone from the default pose to the T-pose. */
  toTPose(bone: Bone | null): Readonly<Quat> {
    return (bone && this.#toTPose.get(bone)) ?? Quat.IDENTITY;
  }

  /** Above the ground at y = 0, or above the feet if those are lower. */
  hipsHeight(): number {
    const heightOf = (role: string): number => this.#position(role)?.y ?? 0;
    return heightOf('hips') - Math.min(0, heightOf('leftFoot'), heightOf('rightFoot'));
  }

  #position(role: string): Vec3 | null {
    const bone = this.bones.get(role);
    return bone === undefined ? null : this.rest.worldPosition(bone);
  }

  #line(from: string, to: string): Vec3 | null {
    const start = this.#position(from);
    const end = this.#position(to);
    return start && end && start.distanceTo(end) > 0 ? end.sub(start).normalize() : null;
  }

  /** To the nearest quarter turn. */
  #findFacing(convention: number): Quat {
    const left = this.#line('rightUpperLeg', 'leftUpperLeg') ?? this.#line('rightUpperArm', 'leftUpperArm');
    const yaw = left === null ? Math.acos(convention) : Math.atan2(-left.z, left.x);
    return Quat.fromAxisAngle(UP, (Math.round((2 * yaw) / Math.PI) * Math.PI) / 2);
  }

  /** Hands and fingers go along with their arm, and feet stay flat. */
  #straightenLimbs(): void {
    const roles = new Map([...this.bones].map(([role, bone]) => [bone, role]));
    for (const bone of this.rest.skeleton.bones) {
      const role = roles.get(bone) ?? '';
      if (role.endsWith('Foot')) continue;
      const inherited = this.toTPose(bone.parent);
      const [end = '', direction] = T_POSE.get(role) ?? [];
      const line = this.#line(role, end);
      const turn = line && direction && Quat.between(inherited.rotate(line), this.facing.rotate(direction));
      this.#toTPose.set(bone, turn ? turn.multiply(inherited) : inherited);
    }
  }
}
