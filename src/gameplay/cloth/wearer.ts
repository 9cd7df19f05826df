import { checkMethod, checkNumber, checkObject } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import { Frame, type FrameLike, readFrame } from '../../base/math/frame';
import { readVec3, type Vec3 } from '../../base/math/vec3';
import { quote } from '../../base/text';
import { MAX_POSITION } from '../../physics/limits';
import type { Origin } from '../../physics/origin';

/** A ModelInstance is one. */
export interface ClothWearer {
  /** A bone or an anchor, in the wearer's own space and units. Null if it has none of that name. */
  anchorTransform(name: string): FrameLike | null;
  /** Where its own space is in the world; by default at the origin. */
  placement?(): FrameLike;
  /** By default 1. */
  metresPerUnit?(): number;
}

export interface WornCapsule {
  readonly boneA: string;
  /** The same as `boneA` for a sphere. */
  readonly boneB: string;
  readonly radius: number;
}

export function describeCapsule({ boneA, boneB }: WornCapsule): string {
  return boneA === boneB ? `The sphere at ${quote(boneA)}` : `The capsule from ${quote(boneA)} to ${quote(boneB)}`;
}

/** Each capsule's two ends, measured from the origin. */
export function locateCapsules(
  capsules: readonly WornCapsule[],
  wearer: ClothWearer,
  placement: FrameLike | undefined,
  origin: Origin,
): [Vec3, Vec3][] {
  checkMethod(checkObject(wearer, 'wearer'), 'wearer', 'anchorTransform');
  const given = placement === undefined ? (wearer.placement?.() ?? new Frame()) : placement;
  const frame = readFrame(given, 'placement', MAX_POSITION);
  const scale = checkNumber(wearer.metresPerUnit?.() ?? 1, 'wearer.metresPerUnit()', 0);
  const locate = (name: string): Vec3 => {
    const anchor = wearer.anchorTransform(name);
    if (anchor == null) throw new TumbleboneError('INVALID_ARGUMENT', `wearer has no bone or anchor ${quote(name)}`);
    const inWorld = frame.toWorld(readVec3(anchor.position, "each of the wearer's bones").scale(scale));
    return origin.readLocal(inWorld, "each of the wearer's bones");
  };
  return capsules.map(({ boneA, boneB }) => [locate(boneA), locate(boneB)]);
}
