/**
 * The bodies were made to fit the default pose. Laid straight onto another, a leg may start outside its skirt, so they
 * are led there in a world of their own, and given time to settle.
 */
import type { Frame } from '../../base/math/frame';
import { TRS_SIZE } from '../../base/math/matrix';
import { smoothstep } from '../../base/math/scalar';
import { Fraction } from '../../base/math/slerp';
import { blendTrs } from '../../base/math/trs';
import { Vec3 } from '../../base/math/vec3';
import type { Bone } from '../../model/skeleton';
import { SkeletonPose } from '../../model/skeleton-pose';
import { Layer } from '../../physics/collision-filter';
import { RigidBodyWorld } from '../../physics/rigid-body-world';
import type { Placement } from '../placement';
import { tuneWorld } from '../profile/settings';
import { attachmentInWorld } from '../rig/body-attachment';
import { Assembly } from './assembly';
import { tuningFor } from './conversions';
import { Guides } from './guides';
import { type AuthoredPlan, NO_ANCHOR } from './plan';

const FRAME_SECONDS = 1 / 30;
const EASING_FRAMES = 15;
const SETTLING_FRAMES = 15;
/** Nearly critical for a strand of hair, so that it settles soon. */
const DAMPING = 14;
/** In tuned units: five times a character's height. */
const MAX_GROUND_DISTANCE = 100;

/** The bones that carry every guide, and so move the model without bending it. */
function trunkOf({ bodies }: AuthoredPlan): Set<Bone> {
  const counts = new Map<Bone, number>();
  const guides = bodies.filter(({ isSimulated, bone }) => !isSimulated && bone !== null);
  for (const guide of guides) {
    for (let { bone } = guide; bone !== null; bone = bone.parent) counts.set(bone, (counts.get(bone) ?? 0) + 1);
  }
  return new Set([...counts].filter(([, count]) => count === guides.length).map(([bone]) => bone));
}

/** Returns a function that gives the pose at that fraction of the way from the default one. */
function easeInto(goal: SkeletonPose, plan: AuthoredPlan): (progress: number) => SkeletonPose {
  const { skeleton } = goal;
  const pose = new SkeletonPose(skeleton);
  const towardsRest = new Fraction();
  const trunk = trunkOf(plan);
  const bent = skeleton.bones.filter((bone) => !trunk.has(bone)).map(({ index }) => index * TRS_SIZE);
  return (progress) => {
    towardsRest.value = 1 - smoothstep(progress);
    pose.local.set(goal.local);
    for (const at of bent) blendTrs(pose.local, at, skeleton.restPose, at, towardsRest);
    pose.updateWorld();
    return pose;
  };
}

/** A world like the host's, with a plane for the ground under the main anchor. */
function makeScratchWorld(host: RigidBodyWorld, plan: AuthoredPlan, anchor: Frame): RigidBodyWorld {
  const { gravity, enableCollisions } = host.core.native.settings;
  const down = gravity.normalize(Vec3.Y.scale(-1));
  const ground = host.raycast(anchor.position, down, MAX_GROUND_DISTANCE * plan.tunedUnit, { mask: [Layer.STATIC] });
  // Box3D may have no room for another world.
  const scratchWorld = new RigidBodyWorld({ engine: 'embedded', origin: anchor.position });
  tuneWorld(scratchWorld, { ...tuningFor({ ...plan, isSecondary: false }), gravity, collisions: enableCollisions });
  if (ground !== null && ground.distance > 0) {
    scratchWorld.addPlaneCollider(ground.normal, ground.normal.dot(ground.point));
  }
  return scratchWorld;
}

function settle(copy: Assembly, scratchWorld: RigidBodyWorld, goal: SkeletonPose, placement: Placement): void {
  const { plan } = copy;
  const guides = new Guides(copy);
  const poseAt = easeInto(goal, plan);
  const start = poseAt(0);
  for (const [i, body] of plan.bodies.entries()) {
    copy.place(i, attachmentInWorld(body, start, plan.metresPerUnit, placement));
  }
  copy.enter(scratchWorld);
  guides.hold();
  const driver = { beginStep: () => guides.lead(scratchWorld, scratchWorld.core.clock.progress) };
  for (let frame = 1; frame <= EASING_FRAMES + SETTLING_FRAMES; frame++) {
    guides.aim(frame < EASING_FRAMES ? poseAt(frame / EASING_FRAMES) : goal, placement);
    scratchWorld.step(FRAME_SECONDS, driver);
  }
}

/** Puts the guides at their targets, and what hangs from them where it would have settled. */
export function warmUp(assembly: Assembly, targets: readonly Frame[], pose: SkeletonPose, placement: Placement): void {
  const { plan, world } = assembly;
  const hangs = plan.bodies.map(({ anchor }, i) => anchor !== NO_ANCHOR && assembly.isDynamic(i));
  for (const [i, target] of targets.entries()) if (!assembly.isDynamic(i)) assembly.place(i, target);
  if (world === null || !hangs.includes(true)) return;

  const copy = new Assembly(plan);
  for (const [i, body] of copy.bodies.entries()) {
    copy.setDynamic(i, hangs[i]);
    body.damping(DAMPING, DAMPING);
  }
  const anchorNow = attachmentInWorld(plan.bodies[plan.mainAnchor], pose, plan.metresPerUnit, placement);
  const scratchWorld = makeScratchWorld(world, plan, anchorNow);
  try {
    settle(copy, scratchWorld, pose, placement);
  } finally {
    scratchWorld.close();
  }
  for (const [i, { anchor }] of plan.bodies.entries()) {
    if (hangs[i]) {
      assembly.place(i, targets[anchor].compose(copy.bodies[anchor].frame().relate(copy.bodies[i].frame())));
    }
  }
}
