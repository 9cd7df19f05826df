import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { messageOf, UsageError } from '../errors.js';

/** ../shared/bench/ragdoll.json from the repository's root; this module runs from bench/dist/ragdolls/. */
export const DEFAULT_RIG_FILE = fileURLToPath(new URL('../../../../shared/bench/ragdoll.json', import.meta.url));

const vec3 = z.tuple([z.number(), z.number(), z.number()]);
const quat = z
  .tuple([z.number(), z.number(), z.number(), z.number()])
  .refine((q) => Math.abs(Math.hypot(...q) - 1) < 1e-4, 'Expected a unit quaternion');
const positive = z.number().positive();
const nonNegative = z.number().nonnegative();

const bodySchema = z.object({
  name: z.string(),
  radius: positive,
  halfHeight: positive,
  mass: positive,
  density: positive,
  position: vec3,
  rotation: quat,
});

const frameSchema = z.object({ p: vec3, q: quat });
const hingeSchema = z.object({
  type: z.literal('hinge'),
  name: z.string(),
  parent: z.int().nonnegative(),
  child: z.int().nonnegative(),
  lowerDeg: z.number().min(-180).max(0),
  upperDeg: z.number().min(0).max(180),
  frameA: frameSchema,
  frameB: frameSchema,
});
const jointSchema = z.discriminatedUnion('type', [
  hingeSchema,
  hingeSchema.extend({ type: z.literal('ball'), coneDeg: positive.max(90) }),
]);

const rigSchema = z
  .object({
    linearDamping: nonNegative,
    angularDamping: nonNegative,
    friction: nonNegative,
    restitution: nonNegative,
    bodies: z.array(bodySchema),
    joints: z.array(jointSchema).min(1),
  })
  .refine(
    ({ bodies, joints }) => joints.every(({ parent, child }) => parent !== child && bodies[parent] && bodies[child]),
    'Every joint must link two different bodies of the rig',
  );

/** A capsule along its local y, posed in model space. `density` and `mass` say the same thing. */
export type RigBody = z.infer<typeof bodySchema>;
/** Local to a body; its z is the twist or hinge axis. */
export type JointFrame = z.infer<typeof frameSchema>;
/** `frameA` is on the parent and `frameB` on the child. `coneDeg` is a half angle. */
export type RigJoint = z.infer<typeof jointSchema>;
/** Metres and kilograms, y up, quaternions xyzw. */
export type Rig = z.infer<typeof rigSchema>;

export function readRig(file: string = DEFAULT_RIG_FILE): Rig {
  if (!existsSync(file)) {
    throw new UsageError(`No rig at ${file}. It is not part of this repository: put it there, or pass --rig FILE.`);
  }
  try {
    return rigSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new UsageError(`Cannot use ${file} as a rig:\n${reason}`);
  }
}
