/** Where a ragdoll touches the scenery. */
import { CONTACT_SIZE } from '../../../binding/addon';
import { sum } from '../../base/lists';
import { Vec3 } from '../../base/math/vec3';
import type { StaticCollider } from '../../physics/bodies/static-collider';
import { listBuffer } from '../../physics/list-buffer';
import type { BodyContact } from '../../physics/queries/contacts';
import type { ReleasedRagdoll } from '../fall/release';
import type { ContactSample, Impact } from '../take';

/** Where a contact's record has it. */
const SEPARATION = 7;

/** A body that meets the scenery again within this time is still landing. */
const SAME_IMPACT_SECONDS = 0.1;

/** It runs in every frame of every take, and so makes no objects of the contacts. */
export function deepestPenetration({ world, rig }: ReleasedRagdoll, scenery: readonly StaticCollider[]): number {
  const { native, contents } = world.core;
  let depth = 0;
  for (const collider of scenery) {
    const end =
      listBuffer.fill(CONTACT_SIZE, (out) => native.open().readContacts(collider.id() as number, out)) * CONTACT_SIZE;
    const { numbers } = listBuffer;
    for (let at = 0; at < end; at += CONTACT_SIZE) {
      const overlap = -numbers[at + SEPARATION];
      if (overlap > depth && rig.bodies.includes(contents.bodyWithId(numbers[at]))) depth = overlap;
    }
  }
  return depth;
}

function sampleOf(contacts: readonly BodyContact[], hertz: number): Pick<ContactSample, 'point' | 'force'> {
  const total = sum(contacts.map(({ totalNormalImpulse }) => totalNormalImpulse));
  let point = new Vec3();
  let force = new Vec3();
  for (const contact of contacts) {
    point = point.addScaled(contact.point, contact.totalNormalImpulse / total);
    force = force.addScaled(contact.normal, contact.totalNormalImpulse * hertz);
  }
  return { point: point.toArray(), force: force.toArray() };
}

/** One for each body that the scenery pushed in the last fixed step, at the centre of its pressure. */
export function sampleContacts({ world, rig }: ReleasedRagdoll, frame: number): ContactSample[] {
  return rig.bodies.flatMap((body, i) => {
    const pushing = world.contacts(body).filter((each) => each.collider !== null && each.totalNormalImpulse > 0);
    if (pushing.length === 0) return [];
    return { frame, part: rig.parts.partOf(i), bone: rig.bones[i].name, ...sampleOf(pushing, world.simulationHertz()) };
  });
}

/** Adds those of the world's last call. */
export function addImpacts(impacts: Impact[], { world, rig }: ReleasedRagdoll): void {
  for (const { type, collider, bodyA, tick, speed } of world.contactEvents()) {
    const body = type === 'hit' && collider !== null ? rig.bodies.indexOf(bodyA) : -1;
    if (body < 0) continue;
    const time = tick / world.simulationHertz();
    const bone = rig.bones[body].name;
    const same = impacts.findLastIndex((each) => each.bone === bone && time - each.time < SAME_IMPACT_SECONDS);
    if (same < 0) impacts.push({ time, part: rig.parts.partOf(body), bone, speed });
    else if (speed > impacts[same].speed) impacts[same] = { ...impacts[same], speed };
  }
}
