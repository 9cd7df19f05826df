/**
 * The bodies were made to fit the default pose. Laid straight onto another, a leg may start outside its skirt, so they
 * are led there in a world of their own, and given time to settle.
 */
import type { Frame } from '../../base/math/frame';
import { TRS_SIZE } from '../../base/math/matrix';
import { Share } from '../../base/math/slerp';
import { blendTrs } from '../../base/math/trs';
import { Vec3 } from '../../base/math/vec3';
import type { Bone } from '../../model/skeleton';
import { SkeletonPose } from '../../model/skeleton-pose';
import { Layer } from '../../physics/collision-filter';
import { RigidBodyWorld } from '../../physics/rigid-body-world';
import type { Placement } from '../placement';
import { tuneWorld } from '../profile/settings';
import { seatInWorld } from '../rig/body-targets';
import { Assembly } from './assembly';
import { tuningFor } from './conversions';
import { Guides } from './guides';
import { type AuthoredPlan, NO_ANCHOR } from './plan';

const FRAME_SECONDS = 1 / 30;
const [EASING_FRAMES, SETTLING_FRAMES] = [15, 15];
/** Nearly critical for a strand of hair, so that it settles soon. */
const DAMPING = 14;
/** In tuned units: five times a character's height. */
const FARTHEST_GROUND = 100;

/** The bones that carry every guide, and so move the model without bending it. */
function trunkOf({ bodies }: AuthoredPlan): Set<Bone> {
  const counts = new Map<Bone, number>();
  const guides = bodies.filter(({ isSimulated, bone }) => !isSimulated && bone !== null);
  for (const guide of guides) {
    for (let { bone } = guide; bone !== null; bone = bone.parent) counts.set(bone, (counts.get(bone) ?? 0) + 1);
  }
  return new Set([...counts].filter(([, count]) => count === guides.length).map(([bone]) => bone));
}

/** Returns a function that gives the pose at that share of the way from the default one. */
function easeInto(goal: SkeletonPose, plan: AuthoredPlan): (share: number) => SkeletonPose {
  const { skeleton } = goal;
  const [pose, towardsRest, trunk] = [new SkeletonPose(skeleton), new Share(), trunkOf(plan)];
  const bent = skeleton.bones.filter((bone) => !trunk.has(bone)).map(({ index }) => index * TRS_SIZE);
  return (share) => {
    towardsRest.value = 1 - share * share * (3 - 2 * share);
    pose.local.set(goal.local);
    for (const at of bent) blendTrs(pose.local, at, skeleton.restPose, at, towardsRest);
    pose.updateWorld();
    return pose;
  };
}

/** A world like the host's, with a plane for the ground under the main anchor. */
function makeStudio(host: RigidBodyWorld, plan: AuthoredPlan, anchor: Frame): RigidBodyWorld {
  const { gravity, enableCollisions } = host.core.native.settings;
  const down = gravity.normalize(Vec3.Y.scale(-1));
  const ground = host.raycast(anchor.position, down, FARTHEST_GROUND * plan.tunedUnit, { mask: [Layer.STATIC] });
  // Box3D may have no room for another world.
  const studio = new RigidBodyWorld([], [], undefined, { engine: 'embedded', origin: anchor.position });
  tuneWorld(studio, { ...tuningFor({ ...plan, isSecondary: false }), gravity, collisions: enableCollisions });
  if (ground !== null && ground.distance > 0) studio.addPlaneCollider(ground.normal, ground.normal.dot(ground.point));
  return studio;
}

function settle(twin: Assembly, studio: RigidBodyWorld, goal: SkeletonPose, placement: Placement): void {
  const { plan } = twin;
  const [guides, poseAt] = [new Guides(twin), easeInto(goal, plan)];
  const start = poseAt(0);
  for (const [i, body] of plan.bodies.entries()) twin.place(i, seatInWorld(body, start, plan.metresPerUnit, placement));
  twin.enter(studio);
  guides.hold();
  const driver = { beginStep: () => guides.lead(studio, studio.core.clock.progress) };
  for (let frame = 1; frame <= EASING_FRAMES + SETTLING_FRAMES; frame++) {
    guides.aim(frame < EASING_FRAMES ? poseAt(frame / EASING_FRAMES) : goal, placement);
    studio.step(FRAME_SECONDS, driver);
  }
}

/** Puts the guides at their targets, and what hangs from them where it would have settled. */
export function warmUp(assembly: Assembly, targets: readonly Frame[], pose: SkeletonPose, placement: Placement): void {
  const { plan, world } = assembly;
  const hangs = plan.bodies.map(({ anchor }, i) => anchor !== NO_ANCHOR && assembly.isDynamic(i));
  for (const [i, target] of targets.entries()) if (!assembly.isDynamic(i)) assembly.place(i, target);
  if (world === null || !hangs.includes(true)) return;

  const twin = new Assembly(plan);
  for (const [i, body] of twin.bodies.entries()) {
    twin.setDynamic(i, hangs[i]);
    body.damping(DAMPING, DAMPING);
  }
  const anchorNow = seatInWorld(plan.bodies[plan.mainAnchor], pose, plan.metresPerUnit, placement);
  const studio = makeStudio(world, plan, anchorNow);
  try {
    settle(twin, studio, pose, placement);
  } finally {
    studio.close();
  }
  for (const [i, { anchor }] of plan.bodies.entries()) {
    if (hangs[i])
      assembly.place(i, targets[anchor].compose(twin.bodies[anchor].frame().relate(twin.bodies[i].frame())));
  }
}
