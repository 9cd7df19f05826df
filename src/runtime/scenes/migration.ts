/** Moves models between scenes, with their poses, velocities, sleep, joints and drags. */
import { isWithin, type Vec3 } from '../../base/math/vec3';
import { isDrag } from '../../physics/joints/definition';
import { resumeDrag } from '../../physics/joints/drags';
import type { JointEnd, PhysicsJoint } from '../../physics/joints/physics-joint';
import { MAX_COORDINATE } from '../../physics/limits';
import type { WorldCore } from '../../physics/world/world-core';
import type { Member } from './member';
import type { ModelPhysicsScene } from './model-physics-scene';

function fitsIn({ ragdoll }: Member, scene: ModelPhysicsScene): boolean {
  const origin = scene.origin();
  return ragdoll.bodies().every((body) => isWithin(body.positionFrom(origin), MAX_COORDINATE));
}

function changeScene(member: Member, to: ModelPhysicsScene): void {
  member.ragdoll.presence.moveTo(to.membership.hostFor(to, member.instance));
  member.scene.members.delete(member);
  member.scene = to;
  to.members.add(member);
}

/** A joint to something that stayed behind is lost. */
function rejoin(joint: PhysicsJoint, core: WorldCore): void {
  const isHere = (end: JointEnd): boolean => end === null || core.contents.linkOf(end) !== null;
  if (joint.link !== null) return;
  if (isDrag(joint.definition)) resumeDrag(core, joint);
  else if (isHere(joint.bodyA) && isHere(joint.bodyB)) core.world.add(joint);
}

export function migrate(members: readonly Member[], to: ModelPhysicsScene): void {
  const movers = members.filter((member) => member.scene !== to && fitsIn(member, to));
  const joints = new Set(movers.flatMap(({ ragdoll }) => ragdoll.bodies().flatMap((body) => body.joints)));
  // Known before any moves, since one's leaving wakes those that it touched.
  const sleepers = movers.filter(({ ragdoll }) => ragdoll.sleeping());
  for (const member of movers) changeScene(member, to);
  for (const joint of joints) rejoin(joint, to.core);
  for (const { ragdoll } of sleepers) for (const body of ragdoll.bodies()) to.setAwake(body, false);
}

/** For a model that has been placed beyond its scene's reach, where its bodies could not follow by themselves. */
export function teleportToScene(member: Member, to: ModelPhysicsScene, shift: Vec3): void {
  const { presence } = member.ragdoll;
  const { isInWorld } = presence;
  presence.leave();
  for (const body of member.ragdoll.bodies()) body.teleport(body.position().add(shift));
  changeScene(member, to);
  if (isInWorld) presence.enter();
}
