/** Makes a profile's bodies from its entries, and derives what they leave out. */
import { sum } from '../../base/lists';
import { clamp } from '../../base/math/scalar';
import { quote } from '../../base/text';
import type { Model } from '../../model/model';
import type { Bone } from '../../model/skeleton';
import { MIN_SIZE } from '../../physics/limits';
import type { PrimitiveShape } from '../../physics/shapes/primitives';
import type { Anatomy } from '../../ragdoll/config/anatomy';
import { capsuleOf } from '../../ragdoll/config/capsules';
import { shareMass } from '../../ragdoll/config/masses';
import { scaleShape } from '../../ragdoll/config/scale-shape';
import { SkinCover } from '../../ragdoll/config/skin';
import type { ProfileBody, ProfileMaterial, ProfileTrim } from '../../ragdoll/profile/profile';
import { overlapsBy, placeShape } from '../../ragdoll/profile/shape-geometry';
import { buildTree, type Entry, entryNamed } from './body-tree';
import { readShape } from './collision-shapes';
import { invalidProfile } from './faults';
import type { BodyJson, MaterialJson, ProfileJson } from './file-format';
import { authoredBodyOf, boneNamed } from './find-bones';
import { readJoint } from './read-joint';
import { limitOf, readRoleLimits } from './read-limits';
import type { Size } from './read-size';

/** Kasuga's, in N·m, for a stiffness of 1. */
const FULL_FRICTION = 5;

/** Mass times height, in kg·m, of a small adult. A slighter figure has less friction, or it would fall as one piece. */
const SLIGHTEST_ADULT = 70;

function readShapes(entry: Entry, anatomy: Anatomy, { metresPerUnit, lengthScale, girth }: Size): PrimitiveShape[] {
  const { shapes, radius, rigid_body: index } = entry.json;
  if (shapes !== undefined) {
    if (radius !== undefined) throw invalidProfile(`${entry.path} has both shapes and a radius; keep one`);
    return shapes.map((shape, i) => scaleShape(readShape(shape, `${entry.path}.shapes[${i}]`), lengthScale));
  }
  // Kasuga carries a last foot on down the line of the shin, like a stilt. Only its own entries keep that.
  const isBareFoot = entry.role === 'foot' && entry.children.length === 0 && (index ?? radius) === undefined;
  const sole = isBareFoot ? anatomy.soleOf(entry, metresPerUnit) : null;
  return sole ?? [capsuleOf(entry, girth, radius && Math.max(radius * lengthScale, MIN_SIZE))];
}

function readTrims(model: Model, { json, path, bone }: Entry, scale: number): ProfileTrim[] | undefined {
  return json.trims?.map((trim, i) => ({
    bone: boneNamed(model, trim.bone ?? bone.name, `${path}.trims[${i}].bone`).name,
    shape: scaleShape(readShape(trim, `${path}.trims[${i}]`), scale),
  }));
}

function readMaterial(model: Model, json: BodyJson, shared: MaterialJson): Required<ProfileMaterial> {
  const authored = authoredBodyOf(model, json);
  return {
    friction: json.friction ?? shared.friction ?? Math.max(0, authored?.friction ?? 0.65),
    restitution: json.restitution ?? shared.restitution ?? clamp(authored?.restitution ?? 0, 0, 1),
    rollingResistance: json.rolling_resistance ?? shared.rolling_resistance ?? 0.2,
    linearDamping: json.linear_damping ?? shared.linear_damping ?? 0,
    angularDamping: json.angular_damping ?? shared.angular_damping ?? 0,
  };
}

function readMasses(
  json: ProfileJson,
  entries: readonly Entry[],
  shapes: PrimitiveShape[][],
  usual: () => number,
): number[] {
  const bodies = entries.map(({ role, json: { mass } }, i) => ({ role, mass, shapes: shapes[i] }));
  const stated = sum(bodies.map(({ mass }) => mass ?? 0));
  const isOpen = bodies.some(({ mass }) => mass === undefined);
  if (isOpen && json.mass !== undefined && json.mass <= stated) {
    throw invalidProfile(`mass must be above the ${stated} kg that bodies state, or it leaves none for the others`);
  }
  return shareMass(bodies, json.mass, isOpen ? usual() : stated);
}

/** The bone of each body, and its stated followers. */
function readClaims(model: Model, entries: readonly Entry[]): Map<Bone, Entry> {
  const claims = new Map(entries.map((entry) => [entry.bone, entry]));
  for (const entry of entries) {
    for (const [i, name] of (entry.json.followers ?? []).entries()) {
      const path = `${entry.path}.followers[${i}]`;
      const bone = boneNamed(model, name, path);
      const rival = claims.get(bone);
      if (rival !== undefined) throw invalidProfile(`${path} is ${quote(name)}, which ${rival.path} already moves`);
      claims.set(bone, entry);
    }
  }
  return claims;
}

/** Besides what it states: what an MMD body's mask leaves out, and what a derived capsule starts inside. */
function readIgnores(model: Model, entries: readonly Entry[], placed: PrimitiveShape[][], index: number): string[] {
  const entry = entries[index];
  const stated = (entry.json.ignores ?? []).map((name, i) =>
    entryNamed(model, entries, name, `${entry.path}.ignores[${i}]`),
  );
  const masks = (a: Entry, b: Entry): boolean => {
    const [own, other] = [a, b].map(({ json }) => authoredBodyOf(model, json));
    return own !== undefined && other !== undefined && (own.ignoredGroups & (1 << other.group)) !== 0;
  };
  const derived = entries.slice(0, index).filter((other, i) => {
    if (other === entry.parent) return false;
    const isDerived = entry.json.shapes === undefined || other.json.shapes === undefined;
    return masks(entry, other) || masks(other, entry) || (isDerived && overlapsBy(placed[index], placed[i], 0));
  });
  return [...new Set([...stated, ...derived])].map(({ bone }) => bone.name);
}

export function readBodies(json: ProfileJson, anatomy: Anatomy, size: Size): ProfileBody[] {
  const { model, pose } = anatomy;
  const entries = buildTree(model, json.bodies, (bone) => pose.frameInMetres(bone, size.metresPerUnit));
  const roleLimits = readRoleLimits(json);
  const limits = entries.map((entry) => limitOf(entry, roleLimits));
  const claims = readClaims(model, entries);
  const shapes = entries.map((entry) => readShapes(entry, anatomy, size));
  const placed = entries.map(({ frame }, i) => shapes[i].map((shape) => placeShape(frame, shape)));
  const masses = readMasses(json, entries, shapes, () => anatomy.usualMass(size.height));
  const fullFriction = FULL_FRICTION * Math.min(1, (sum(masses) * size.height) / SLIGHTEST_ADULT);

  // A profile that shapes every body is complete, and nothing in it should depend on the rigger or the skin.
  const isComplete = entries.every((entry) => entry.json.shapes !== undefined);
  const skin = isComplete ? null : new SkinCover(model, pose, size.metresPerUnit, entries, claims);
  return entries.map((entry, i) => {
    const { side, reason, followers = [], shapes: statedShapes } = entry.json;
    const fittedTrims = (): ProfileTrim[] => (statedShapes ? [] : (skin?.trimsOf(entry, shapes[i], size.height) ?? []));
    return {
      bone: entry.bone.name,
      role: entry.role,
      side: side ?? (statedShapes ? null : anatomy.sideOf(entry)),
      mass: masses[i],
      shapes: shapes[i],
      trims: readTrims(model, entry, size.lengthScale) ?? fittedTrims(),
      followers: [...followers, ...(skin?.followersOf(entry) ?? []).map(({ name }) => name)],
      ignores: readIgnores(model, entries, placed, i),
      joint: readJoint(entry, limits[i], anatomy, fullFriction),
      ...readMaterial(model, entry.json, json.material),
      ...(reason === undefined ? {} : { reason }),
    };
  });
}
