import { described, flag, type JsonType, listOf, optional, text, word } from '../../base/json/json-type';
import { isJsonObject } from '../../base/json/lenient-json';
import { LENGTH, TORQUE } from '../../base/units';
import { PhysicsJoint } from '../../physics/joints/physics-joint';
import { action, type Feature, type Kind, namedThings, type Thing, thing } from '../feature';
import { flagOf, numberOf, vectorOf } from '../quantity';
import { FORCE } from '../reading/dimensions';
import { pathTo, refusal } from '../reading/fault';
import { amount, converted, fields, point, read, yes } from '../reading/shapes';
import type { Simulation } from '../simulation';
import { EventLog } from './event-log';
import { type Given, JOINT_TYPES, type JointType } from './joint-types';

const PLACING = {
  between: described(
    'Two bodies, of which one may be "world". The second is measured from the first.',
    listOf(text, 2),
  ),
  anchor: optional(described('In world space.', point)),
  anchors: optional(described('One on each body, in world space.', listOf(point, 2))),
  collideConnected: optional(flag, false),
};

const BREAKING = { breakForce: optional(amount(FORCE, 0)), breakTorque: optional(amount(TORQUE, 0)) };

function tune(type: JointType, joint: PhysicsJoint, given: Given<typeof BREAKING>): void {
  type.tune(joint, given);
  if (given.breakForce !== undefined) joint.setBreakForce(given.breakForce);
  if (given.breakTorque !== undefined) joint.setBreakTorque(given.breakTorque);
}

function addJoint(joint: PhysicsJoint, { host, world }: Simulation): void {
  if (host.addJoint) host.addJoint(joint);
  else world.add(joint);
}

function kindOf(name: string, type: JointType): Kind<PhysicsJoint> {
  return {
    noun: `${name} joint`,
    members(joint, simulation) {
      const log = simulation.shared(EventLog);
      return {
        ...type.members(joint),
        gap: numberOf(LENGTH, () => joint.gap()),
        force: vectorOf(FORCE, () => joint.load().force),
        torque: vectorOf(TORQUE, () => joint.load().torque),
        broken: { ...flagOf(() => log.hasBroken(joint)), outlastsItsThing: () => log.hasBroken(joint) },
      };
    },
    actions: {
      set: action(fields({ ...type.tuning, ...BREAKING }), (joint, given) => tune(type, joint, given)),
      remove: action(yes, (joint, _, { host, world }) => host.removeJoint?.(joint) ?? world.remove(joint)),
      add: action(yes, (joint, _, simulation) => joint.id() === null && addJoint(joint, simulation)),
    },
    absence: (joint) => (joint.id() === null ? 'has broken or been removed' : null),
  };
}

type MakeJoint = (simulation: Simulation) => Thing;

function definitionOf(name: string, type: JointType, kind: Kind<PhysicsJoint>): JsonType<MakeJoint> {
  const shape = fields({ type: word([name]), ...PLACING, ...type.layout, ...type.tuning, ...BREAKING });
  return converted(shape, (given) => (simulation) => {
    const [a, b] = given.between.map((end) => (end === 'world' ? null : simulation.body(end)));
    if (given.anchor && given.anchors) throw refusal('it cannot have both "anchor" and "anchors"');
    const builder = type.between(a, b, given).collideConnected(given.collideConnected);
    if (given.anchor) builder.anchor(given.anchor);
    if (given.anchors) builder.anchors(given.anchors[0], given.anchors[1]);
    const joint = builder.build();
    addJoint(joint, simulation);
    tune(type, joint, given);
    return thing(kind, joint);
  });
}

const TYPES = Object.entries(JOINT_TYPES).map(([name, type]) => {
  const kind = kindOf(name, type);
  return { name, type, kind, definition: definitionOf(name, type, kind) };
});

const TYPE_NAME = word(TYPES.map(({ name }) => name));

const DEFINITION: JsonType<MakeJoint> = {
  schema: { anyOf: TYPES.map(({ definition }) => definition.schema) },
  read(value, path) {
    const chosen = read(TYPE_NAME, isJsonObject(value) ? value.type : undefined, pathTo(path, 'type'));
    return read(TYPES.filter(({ name }) => name === chosen)[0].definition, value, path);
  },
};

export const joints: Feature = {
  ...namedThings('joints', 'Joints, by name.', DEFINITION, (make, simulation) => make(simulation)),
  kinds: TYPES.map(({ kind }) => kind),
  adopt(object) {
    if (!(object instanceof PhysicsJoint)) return null;
    const found = TYPES.find(({ type }) => object instanceof (type.class as typeof PhysicsJoint));
    return found ? thing(found.kind, object) : null;
  },
};
