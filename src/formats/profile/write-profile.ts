/** Writes a profile so that it reads back bit for bit, and is laid out for editing. */
import { checkName } from '../../base/checks';
import { isJsonObject } from '../../base/json/lenient-json';
import { readQuat } from '../../base/math/quat';
import { DEGREE } from '../../base/units';
import { checkProfile } from '../../ragdoll/profile/check-profile';
import {
  BODY_DEFAULTS,
  type ProfileBody,
  type ProfileJoint,
  type ProfileMaterial,
  type RagdollProfile,
} from '../../ragdoll/profile/profile';
import { replaceFile } from '../files';
import { writeRotation, writeShape } from './collision-shapes';
import { FORMAT_VERSION, type MaterialJson } from './file-format';
import { writeSettings } from './settings';

/** Not every angle is a number of degrees times DEGREE. */
function writeAngle(radians: number): number | string {
  const degrees = Number((radians / DEGREE).toPrecision(12));
  return degrees * DEGREE === radians ? degrees : `${radians} rad`;
}

function writeJoint({
  type,
  maxSwing,
  minTwist,
  maxTwist,
  friction,
  spring,
  frame,
  parentFrame,
}: ProfileJoint): object {
  const [swing, least, most] = [maxSwing, minTwist, maxTwist].map(writeAngle);
  return {
    ...(type === 'hinge'
      ? { min_bend_degrees: least, max_bend_degrees: most }
      : { max_swing_degrees: swing, min_twist_degrees: least, max_twist_degrees: most }),
    joint: {
      friction,
      spring: spring && { hertz: spring.hertz, damping_ratio: spring.dampingRatio },
      frame: writeRotation(readQuat(frame, 'frame')),
      parent_frame: writeRotation(readQuat(parentFrame, 'parentFrame')),
    },
  };
}

/** Leaves out what is the same in `shared`. */
function writeMaterial(material: ProfileMaterial, shared: ProfileMaterial = {}): MaterialJson {
  const own = (key: keyof ProfileMaterial): number | undefined => {
    const value = material[key] ?? BODY_DEFAULTS[key];
    return value === shared[key] ? undefined : value;
  };
  return {
    friction: own('friction'),
    restitution: own('restitution'),
    rolling_resistance: own('rollingResistance'),
    linear_damping: own('linearDamping'),
    angular_damping: own('angularDamping'),
  };
}

const unlessEmpty = <T>(list: readonly T[]): readonly T[] | undefined => (list.length > 0 ? list : undefined);

function writeBody(body: ProfileBody, material: ProfileMaterial, bones: ReadonlySet<string>): object {
  const { bone, role, side, reason, mass, joint, shapes, trims, followers, ignores } = body;
  return {
    bone,
    ...(joint === null ? { root: true } : { parent: joint.parent }),
    role,
    side: side ?? undefined,
    reason,
    mass: `${mass} kg`,
    ...(joint && writeJoint(joint)),
    shapes: shapes.map(writeShape),
    trims: unlessEmpty(
      trims.map((trim) => ({ bone: trim.bone === bone ? undefined : trim.bone, ...writeShape(trim.shape) })),
    ),
    followers: unlessEmpty(followers),
    ignores: unlessEmpty(ignores.filter((other) => bones.has(other))),
    ...writeMaterial(body, material),
  };
}

/** What holds no list of objects goes on one line. A body does, so it has a line for each key. */
function layOut(value: unknown, indent = ''): string {
  if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : JSON.stringify(value);
  const isObjectList = (each: unknown): boolean => Array.isArray(each) && each.some(isJsonObject);
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  const isTall = isObjectList(value) || members.some(([, member]) => isObjectList(member));
  const [open, close, gap] = Array.isArray(value) ? ['[', ']', ''] : ['{', '}', ' '];
  const inner = `${indent}  `;
  const texts = members.map(([key, member]) => (Array.isArray(value) ? '' : `"${key}": `) + layOut(member, inner));
  if (isTall) return `${open}\n${inner}${texts.join(`,\n${inner}`)}\n${indent}${close}`;
  return `${open}${gap}${texts.join(', ')}${gap}${close}`;
}

/** The text of a profile's file, in which nothing is left to derive. */
export function encodeProfile(profile: RagdollProfile): string {
  checkProfile(profile, null);
  const material = { ...BODY_DEFAULTS, ...profile.bodies[0] };
  const bones = new Set(profile.bodies.map(({ bone }) => bone));
  const json = {
    version: FORMAT_VERSION,
    metres_per_unit: profile.metresPerUnit,
    height: profile.height,
    model_scale: profile.modelScale === 1 ? undefined : profile.modelScale,
    material: writeMaterial(material),
    include_secondary_bodies: profile.includeSecondaryBodies || undefined,
    ...writeSettings(profile),
    bodies: profile.bodies.map((body) => writeBody(body, material, bones)),
  };
  return `${layOut(json)}\n`;
}

export async function saveProfile(path: string, profile: RagdollProfile): Promise<void> {
  await replaceFile(checkName(path, 'path'), new TextEncoder().encode(encodeProfile(profile)));
}
