/** Seeded falls that nothing helps to rest: no damping is added, and none is tried again. */
import {
  type Model,
  ModelInstance,
  type ProfileBody,
  type RagdollProfile,
  RigidBodyWorld,
  type SkeletonRagdoll,
  Vec3,
} from 'tumblebone';
import { RADIANS_PER_DEGREE } from '../math.js';
import { seededRandom } from '../random.js';

export interface Drop {
  /** From the shove until the engine put it to sleep; infinite if it never did. */
  seconds: number;
  /** Of the knee or elbow that ends farthest outside its limits. */
  degreesPastLimit: number;
}

const FRAMES_PER_SECOND = 30;
const LONGEST_SECONDS = 10;
const GROUND_FRICTION = 0.8;
const USUAL_HEIGHT = 1.75;

/** The ranges that the baker draws a shove from: the whole figure's speed in m/s, and its rise over its run. */
const SPEEDS = [0.7, 1.5] as const;
const RISES = [-0.05, 0.25] as const;

/** As shares of the height. */
const LIFTS = [0.02, 0.2] as const;

function shoved(model: Model, profile: RagdollProfile, engine: string, random: () => number): SkeletonRagdoll {
  const between = (low: number, high: number): number => low + (high - low) * random();
  const offset = new Vec3(0, between(...LIFTS) * profile.height, 0);
  const ragdoll = new ModelInstance(model).enablePhysics(profile, { engine, offset });
  if (ragdoll === null) throw new Error('Physics is unavailable');
  ragdoll.addGroundPlane(0, GROUND_FRICTION);

  const mass = profile.bodies.reduce((total, body) => total + body.mass, 0);
  const strength = mass * between(...SPEEDS) * Math.sqrt(profile.height / USUAL_HEIGHT);
  const heading = between(0, 2 * Math.PI);
  const direction = new Vec3(Math.cos(heading), between(...RISES), Math.sin(heading)).normalize();
  const trunk = ragdoll.bodies().filter((_, i) => ['pelvis', 'spine', 'chest'].includes(profile.bodies[i].role));
  ragdoll.applyImpulse(trunk[Math.floor(between(0, trunk.length))], direction.scale(strength));
  return ragdoll;
}

/** From the two bodies' rotations and the profile's limits, without asking the joint. */
function radiansPastLimit(ragdoll: SkeletonRagdoll, { bone, role, joint }: ProfileBody): number {
  if (joint === null || (role !== 'lower_leg' && role !== 'lower_arm')) return 0;
  const [upper, lower] = [ragdoll.body(joint.parent), ragdoll.body(bone)];
  if (upper === null || lower === null) throw new Error(`${bone} has no body`);
  const along = upper
    .rotation()
    .multiply(joint.parentFrame)
    .unrotate(lower.rotation().multiply(joint.frame).rotate(Vec3.X));
  const bend = Math.atan2(along.y, along.x);
  return Math.max(joint.minTwist - bend, bend - joint.maxTwist);
}

export function dropMany(model: Model, profile: RagdollProfile, engine: string, count: number, seed: number): Drop[] {
  const random = seededRandom(seed);
  const falls = Array.from({ length: count }, () => ({
    ragdoll: shoved(model, profile, engine, random),
    seconds: Infinity,
  }));
  for (let frame = 1, awake = falls; frame <= LONGEST_SECONDS * FRAMES_PER_SECOND && awake.length > 0; frame++) {
    RigidBodyWorld.stepAll(
      awake.map(({ ragdoll }) => ragdoll.world()),
      1 / FRAMES_PER_SECOND,
    );
    for (const fall of awake) if (fall.ragdoll.sleeping()) fall.seconds = frame / FRAMES_PER_SECOND;
    awake = awake.filter(({ seconds }) => seconds === Infinity);
  }
  return falls.map(({ ragdoll, seconds }) => {
    const worst = Math.max(...profile.bodies.map((body) => radiansPastLimit(ragdoll, body)));
    ragdoll.world().close();
    return { seconds, degreesPastLimit: worst / RADIANS_PER_DEGREE };
  });
}
