import { type JsonType, listOf, numberIn, optional, type Read, text } from '../../../base/json/json-type';
import { ANGLE, ANGULAR_SPEED } from '../../../base/units';
import type { Body2D } from '../../../gameplay/2d/body-2d';
import type { Joint2D } from '../../../gameplay/2d/joint-2d';
import type { World2D } from '../../../gameplay/2d/world-2d';
import { action, type Kind, type Thing, thing } from '../../feature';
import { numberOf } from '../../quantity';
import { PLAIN } from '../../reading/dimensions';
import { refusal } from '../../reading/fault';
import { amount, fields, onlyKey, yes } from '../../reading/shapes';
import type { Simulation } from '../../simulation';
import { FLAT_BODY } from './bodies';
import { pair, size } from './pixels';

function tuning(coordinate: JsonType<number>, speed: JsonType<number>) {
  return { motor: optional(fields({ speed, maxEffort: size })), limits: optional(listOf(coordinate, 2)) };
}

const TURNING = tuning(amount(ANGLE), amount(ANGULAR_SPEED));
const SLIDING = tuning(numberIn(), numberIn());
const between = listOf(text, 2);

const TYPES = {
  revolute: optional(fields({ between, anchor: pair, ...TURNING })),
  prismatic: optional(fields({ between, anchor: pair, axis: pair, ...SLIDING })),
  distance: optional(fields({ between, anchors: listOf(pair, 2), ...SLIDING })),
  weld: optional(fields({ between, anchor: pair })),
  mouse: optional(fields({ body: text, grip: pair })),
};

export const JOINT_DEFINITION = fields(TYPES);

function tune(joint: Joint2D, { motor, limits }: { [Key in keyof typeof SLIDING]: Read<(typeof SLIDING)[Key]> }) {
  if (motor) joint.setMotor(motor.speed, motor.maxEffort);
  if (limits) joint.setLimits(limits[0], limits[1]);
  return joint;
}

function kindOf(type: string, members: Kind<Joint2D>['members'], actions: Kind<Joint2D>['actions']): Kind<Joint2D> {
  return {
    noun: `2D ${type} joint`,
    members,
    actions: { ...actions, remove: action(yes, (joint, _, { world }) => world.remove(joint.rigid)) },
    absence: (joint) => (joint.valid() ? null : 'is not in the world'),
  };
}

const slide = { set: action(fields(SLIDING), tune) };

export const JOINT_KINDS = {
  revolute: kindOf('revolute', (joint) => ({ angle: numberOf(ANGLE, () => joint.angle()) }), {
    set: action(fields(TURNING), tune),
  }),
  prismatic: kindOf('prismatic', (joint) => ({ translation: numberOf(PLAIN, () => joint.translation()) }), slide),
  distance: kindOf('distance', (joint) => ({ length: numberOf(PLAIN, () => joint.length()) }), slide),
  weld: kindOf('weld', () => ({}), {}),
  mouse: kindOf('mouse', () => ({}), { target: action(pair, (joint, target) => joint.setTarget(target)) }),
};

export function jointThing(joint: Joint2D): Thing {
  return thing(JOINT_KINDS[joint.type], joint);
}

export function bodyNamed(name: string, simulation: Simulation): Body2D {
  const { kind, subject } = simulation.thing(name);
  if (kind === FLAT_BODY) return subject as Body2D;
  throw refusal(`"${name}" is a ${kind.noun}, and a 2D body is needed`);
}

export function makeJoint(world: World2D, given: Read<typeof JOINT_DEFINITION>, simulation: Simulation): Joint2D {
  const end = (name: string): Body2D | null => (name === 'world' ? null : bodyNamed(name, simulation));
  const ends = ({ between: [a, b] }: { between: string[] }) => [end(a), end(b)] as const;
  const { revolute, prismatic, distance, weld, mouse } = given;
  onlyKey(given, Object.keys(TYPES) as (keyof typeof TYPES)[]);
  if (revolute) return tune(world.addRevoluteJoint(...ends(revolute), revolute.anchor), revolute);
  if (prismatic) return tune(world.addPrismaticJoint(...ends(prismatic), prismatic.anchor, prismatic.axis), prismatic);
  if (distance)
    return tune(world.addDistanceJoint(...ends(distance), distance.anchors[0], distance.anchors[1]), distance);
  if (weld) return world.addWeldJoint(...ends(weld), weld.anchor);
  const { body, grip } = mouse as NonNullable<typeof mouse>;
  return world.addMouseJoint(bodyNamed(body, simulation), grip);
}
