import { checkList, checkObject, invalidArgument } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { ROTATION, SCALE, TRS_SIZE } from '../base/math/matrix';
import { type QuatLike, readQuat } from '../base/math/quat';
import { IDENTITY_TRS } from '../base/math/trs';
import { readVec3, type Vec3Like } from '../base/math/vec3';
import { quote, suggestion } from '../base/text';
import type { SkeletonDynamics } from './dynamics/skeleton-dynamics';

/** Relative to the parent bone. What is left out is the identity. */
export interface LocalTransform {
  readonly translation?: Vec3Like;
  readonly rotation?: QuatLike;
  readonly scale?: Vec3Like;
}

export interface BoneDefinition extends LocalTransform {
  readonly name: string;
  /** The index of another definition, earlier or later. */
  readonly parent?: number | null;
  /** Whether a skin lists it. True when left out. */
  readonly isJoint?: boolean;
  /** What the file says that it is, in VRM's words, such as "leftUpperArm". */
  readonly humanoidRole?: string | null;
}

export interface Bone {
  /** Into `skeleton.bones`, where parents come first. */
  readonly index: number;
  /** Its place among the definitions: for glTF, the node's index. */
  readonly sourceIndex: number;
  /** Unique: a blank name becomes `node_<sourceIndex>`, and a repeated one gains `#<sourceIndex>`. */
  readonly name: string;
  readonly parent: Bone | null;
  readonly children: readonly Bone[];
  readonly isJoint: boolean;
  readonly humanoidRole: string | null;
}

function isGiven<T>(part: T): part is NonNullable<T> {
  return part !== undefined && part !== null;
}

/** Checks a caller's transform, and lays it out as TRS_SIZE numbers. Parts that it leaves out come from `defaults`. */
export function readLocalTransform(
  { translation, rotation, scale }: LocalTransform,
  name: string,
  defaults: Float64Array = IDENTITY_TRS,
): Float64Array {
  const trs = defaults.slice();
  if (isGiven(translation)) trs.set(readVec3(translation, `the translation of ${name}`).toArray());
  if (isGiven(rotation)) trs.set(readQuat(rotation, `the rotation of ${name}`).toArray(), ROTATION);
  if (isGiven(scale)) trs.set(readVec3(scale, `the scale of ${name}`).toArray(), SCALE);
  return trs;
}

function checkDefinition(definition: BoneDefinition, index: number): void {
  const { name } = checkObject(definition, `definitions[${index}]`);
  if (typeof name !== 'string') throw invalidArgument(`definitions[${index}].name`, 'a string', name);
}

/** Depth first, without recursion, since a file may nest very deeply. */
function orderParentsFirst(definitions: readonly BoneDefinition[]): number[] {
  const children = definitions.map((): number[] => []);
  const pending: number[] = [];
  for (let index = definitions.length - 1; index >= 0; index--) {
    const { name, parent = null } = definitions[index];
    const siblings = parent === null ? pending : children[parent];
    if (siblings === undefined) {
      throw invalidArgument(`the parent of bone ${quote(name)}`, 'the index of a bone', parent);
    }
    siblings.push(index);
  }
  const order: number[] = [];
  for (let index = pending.pop(); index !== undefined; index = pending.pop()) {
    order.push(index);
    for (const child of children[index]) pending.push(child);
  }
  if (order.length < definitions.length) throw new TumbleboneError('INVALID_ARGUMENT', 'a bone is its own ancestor');
  return order;
}

/** A constant forest of bones. In a glTF model every node is one. */
export class Skeleton {
  readonly bones: readonly Bone[];
  /** The default pose: TRS_SIZE numbers for each bone. Do not change it. */
  readonly restPose: Float64Array;
  readonly #byName = new Map<string, Bone>();
  readonly #bySourceIndex: (Bone & { children: Bone[] })[];
  #dynamics: SkeletonDynamics = {
    skeleton: this,
    ikChains: [],
    closures: [],
    poseConstraints: [],
    springChains: [],
    boneMorphs: [],
    deformOrder: null,
  };

  constructor(definitions: readonly BoneDefinition[]) {
    for (const [index, definition] of checkList(definitions, 'definitions').entries()) {
      checkDefinition(definition, index);
    }
    this.restPose = new Float64Array(definitions.length * TRS_SIZE);
    this.#bySourceIndex = new Array(definitions.length);
    this.bones = orderParentsFirst(definitions).map((sourceIndex, index) => {
      const definition = definitions[sourceIndex];
      const { isJoint = true, humanoidRole = null, parent: parentIndex = null } = definition;
      const parent = parentIndex === null ? null : this.#bySourceIndex[parentIndex];
      const name = this.#uniqueName(definition.name, sourceIndex);
      const bone = { index, sourceIndex, name, parent, children: [], isJoint, humanoidRole };
      parent?.children.push(bone);
      this.restPose.set(readLocalTransform(definition, `bone ${quote(name)}`), index * TRS_SIZE);
      this.#byName.set(name, bone);
      this.#bySourceIndex[sourceIndex] = bone;
      return bone;
    });
  }

  /** Null if there is none of that name. */
  bone(name: string): Bone | null {
    return this.#byName.get(name) ?? null;
  }

  /** By their `humanoidRole`. Empty unless the file has a humanoid map, as a VRM does. */
  humanoidBones(): Map<string, Bone> {
    return new Map(this.bones.flatMap((bone) => (bone.humanoidRole === null ? [] : [[bone.humanoidRole, bone]])));
  }

  /** Its IK chains, closures, pose constraints and spring bones. */
  getDynamics(): SkeletonDynamics {
    return this.#dynamics;
  }

  /** Takes what `SkeletonDynamics.builder(skeleton)` built. Every instance follows it from its next tick. */
  setDynamics(dynamics: SkeletonDynamics): void {
    if (dynamics?.skeleton !== this) throw invalidArgument('dynamics', 'built for this skeleton', dynamics);
    this.#dynamics = dynamics;
  }

  /** @internal */
  boneAtSource(sourceIndex: number): Bone {
    return this.#bySourceIndex[sourceIndex];
  }

  /** @internal */
  resolve(bone: Bone | string): Bone {
    const found = typeof bone === 'string' ? this.bone(bone) : this.bones[bone?.index] === bone ? bone : null;
    if (found) return found;
    const { message } = invalidArgument('bone', 'a bone of this skeleton, or its name', bone);
    const hint = typeof bone === 'string' ? suggestion(bone, [...this.#byName.keys()]) : '';
    throw new TumbleboneError('INVALID_ARGUMENT', message + hint);
  }

  #uniqueName(given: string, sourceIndex: number): string {
    let name = given.trim() === '' ? `node_${sourceIndex}` : given;
    while (this.#byName.has(name)) name += `#${sourceIndex}`;
    return name;
  }
}
