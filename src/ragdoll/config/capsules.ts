/** Kasuga's capsule for a body that is given no shape. */
import { best } from '../../base/lists';
import { Vec3 } from '../../base/math/vec3';
import { Capsule } from '../../physics/shapes/primitives';
import { lineageOf } from '../auto/figure';
import type { Part } from './part';
import { ROLE_DEFAULTS } from './roles';

const LEAF_SHARE = 0.55;
const RADIUS_PER_LENGTH = 0.32;

/** In metres. */
const MIN_LEAF_LENGTH = 0.045;
const LONE_LENGTH = 0.08;
const MIN_RADIUS = 0.026;
const NO_LENGTH = 1e-4;

function nextPart({ bone, role, children, frame }: Part): Part | null {
  const below = children.filter((child) => lineageOf(child.bone).includes(bone));
  const continuing = (parts: readonly Part[]): Part[] =>
    parts.filter((child) => ROLE_DEFAULTS[role].continuesInto?.includes(child.role));
  const candidates = [continuing(below), below, continuing(children)].find(({ length }) => length > 0) ?? children;
  return best(candidates, (child) => child.frame.position.distanceTo(frame.position));
}

function beyondParent({ frame, parent }: Part): Vec3 {
  const away = frame.position.sub((parent?.frame ?? frame).position);
  if (away.length() < NO_LENGTH) return away;
  return away.normalize().scale(Math.max(LEAF_SHARE * away.length(), MIN_LEAF_LENGTH));
}

/** From the part's origin to its far end, in model space. */
export function segmentOf(part: Part): Vec3 {
  const segment = nextPart(part)?.frame.position.sub(part.frame.position) ?? beyondParent(part);
  return segment.length() < NO_LENGTH ? Vec3.Y.scale(LONE_LENGTH) : segment;
}

/** Within the part's bone. `scale` is how much thicker than a person's the figure's limbs are. */
export function capsuleOf(part: Part, scale: number, radius?: number): Capsule {
  const segment = segmentOf(part);
  const slender = Math.max(MIN_RADIUS * scale, RADIUS_PER_LENGTH * segment.length());
  const usual = Math.min(ROLE_DEFAULTS[part.role].radius * scale, slender);
  return new Capsule(Vec3.ZERO, part.frame.rotation.unrotate(segment), radius ?? usual);
}
