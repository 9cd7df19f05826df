/** A joint's range: from its entry, else from `limits`, else from its role. */
import { best, range } from '../../base/lists';
import { DEGREE } from '../../base/units';
import { segmentOf } from '../../ragdoll/config/capsules';
import { ROLE_DEFAULTS } from '../../ragdoll/config/roles';
import type { BodyRole, ProfileJoint } from '../../ragdoll/profile/profile';
import type { Entry } from './body-tree';
import { invalidProfile } from './faults';
import type { BodyJson, LimitJson, ProfileJson } from './file-format';

export interface Limit extends Pick<ProfileJoint, 'type' | 'maxSwing' | 'minTwist' | 'maxTwist'> {
  /** From 0 to 1: Kasuga's measure of a joint's friction. */
  readonly stiffness: number;
}

const USUAL_STIFFNESS = 0.58;
const STIFFNESS_IN_LIMITS = 0.7;

const CONE_KEYS = ['max_swing_degrees', 'min_twist_degrees', 'max_twist_degrees'] as const;
const BEND_KEYS = ['min_bend_degrees', 'max_bend_degrees'] as const;
const BOX_KEYS = ['rotation_min_degrees', 'rotation_max_degrees'] as const;

function checkOneKind(json: Partial<BodyJson>, path: string): void {
  const has = (key: keyof BodyJson): boolean => json[key] !== undefined;
  const [kind, other] = [CONE_KEYS, BEND_KEYS, BOX_KEYS].filter((keys) => keys.some(has));
  if (other !== undefined) {
    throw invalidProfile(`${path} mixes two kinds of limit, ${kind.find(has)} and ${other.find(has)}; keep one`);
  }
  const missing = kind?.find((key) => !has(key));
  if (missing !== undefined) throw invalidProfile(`${path}.${missing} is missing: ${kind.join(', ')} go together`);
}

function orderedRange(json: LimitJson, path: string, kind: 'twist' | 'bend'): Pick<Limit, 'minTwist' | 'maxTwist'> {
  const [least, most] = [`min_${kind}_degrees`, `max_${kind}_degrees`] as const;
  const [minTwist = 0, maxTwist = 0] = [json[least], json[most]];
  if (minTwist <= maxTwist) return { minTwist, maxTwist };
  const nearest = Number((maxTwist / DEGREE).toFixed(6));
  throw invalidProfile(`${path}.${least} is above ${most}; the nearest valid value is ${nearest}`);
}

function statedLimit(json: LimitJson, path: string, usualStiffness: number): Limit | null {
  checkOneKind(json, path);
  const { max_swing_degrees: maxSwing, limit_stiffness: stiffness = usualStiffness } = json;
  if (maxSwing !== undefined) return { type: 'ball', maxSwing, ...orderedRange(json, path, 'twist'), stiffness };
  if (json.max_bend_degrees === undefined) return null;
  return { type: 'hinge', maxSwing: 0, ...orderedRange(json, path, 'bend'), stiffness };
}

/** The bone's axis that is nearest to the limb gives the twist, and the widest bound on the other two the cone. */
function boxLimit(entry: Entry): Limit | null {
  const { rotation_min_degrees: lower, rotation_max_degrees: upper } = entry.json;
  if (lower === undefined || upper === undefined) return null;
  const limb = entry.frame.rotation.unrotate(segmentOf(entry)).toArray();
  const along = best(range(3), (axis) => Math.abs(limb[axis])) ?? 0;
  const twists = [lower, upper].map((bound) => bound[along] * Math.sign(limb[along]));
  const swings = [lower, upper].flatMap((bound) => bound.filter((_, axis) => axis !== along).map(Math.abs));
  return {
    type: 'ball',
    maxSwing: Math.min(Math.max(...swings), Math.PI),
    minTwist: Math.min(...twists),
    maxTwist: Math.max(...twists),
    stiffness: 0,
  };
}

function roleLimit(role: BodyRole, wanted: ProfileJoint['type'] | undefined): Limit {
  const { swing, twist, bend } = ROLE_DEFAULTS[role];
  const type = wanted ?? (bend === undefined ? 'ball' : 'hinge');
  const degrees = type === 'ball' ? [swing, -twist, twist] : [0, ...(bend ?? [-swing, swing])];
  const [maxSwing, minTwist, maxTwist] = degrees.map((angle) => angle * DEGREE);
  return { type, maxSwing, minTwist, maxTwist, stiffness: USUAL_STIFFNESS };
}

export function readRoleLimits({ limits }: ProfileJson): Map<BodyRole, Limit> {
  const read = [...limits].map(([role, json]) => {
    const limit = statedLimit(json, `limits.${role}`, STIFFNESS_IN_LIMITS);
    if (limit === null) {
      throw invalidProfile(`limits.${role} needs ${CONE_KEYS.join(', ')}; or ${BEND_KEYS.join(', ')}`);
    }
    return [role, limit] as const;
  });
  return new Map(read);
}

export function limitOf(entry: Entry, roleLimits: ReadonlyMap<BodyRole, Limit>): Limit {
  const { json, path, role } = entry;
  const wanted = json.joint.type;
  const own = statedLimit(json, path, USUAL_STIFFNESS) ?? boxLimit(entry);
  if (own !== null && own.type !== (wanted ?? own.type)) {
    const keys = wanted === 'hinge' ? BEND_KEYS : CONE_KEYS;
    throw invalidProfile(`${path}.joint is a ${wanted}, so its limits must be ${keys.join(', ')}`);
  }
  const shared = roleLimits.get(role);
  return own ?? (shared !== undefined && shared.type === (wanted ?? shared.type) ? shared : roleLimit(role, wanted));
}
