/** Takes over a world that a module or a test has built. */

import { requireAddon } from '../../binding/load';
import { checkFunction, invalidArgument } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { isJsonObject } from '../base/json/lenient-json';
import { quote } from '../base/text';
import type { World2D } from '../gameplay/2d/world-2d';
import { PhysicsJoint } from '../physics/joints/physics-joint';
import { RigidBodyWorld } from '../physics/rigid-body-world';
import type { BuiltWorld } from './built-world';
import { type Host, isInstanceOf, type Thing } from './feature';
import { FEATURES } from './features';
import { adoptFunctions } from './features/functions';
import { bodyOf } from './features/measures';
import { refusal } from './reading/fault';
import { checkThingName } from './reading/shapes';
import type { Simulation } from './simulation';

function refuseBareWorld(built: unknown): void {
  if (!(built instanceof RigidBodyWorld || isInstanceOf<World2D>('World2D', built))) return;
  const advice = 'Give the world in an object that names its things, such as { world, crate }';
  throw new TumbleboneError('INVALID_ARGUMENT', advice);
}

export function hostOf(built: BuiltWorld): Host {
  requireAddon();
  if (built?.world === undefined) refuseBareWorld(built);
  if (!isJsonObject(built)) throw invalidArgument('what was built', 'an object such as { world, crate }', built);
  const { world: given, step, close } = built;
  const world = given instanceof RigidBodyWorld || !isInstanceOf<World2D>('World2D', given) ? given : given.rigid;
  if (!(world instanceof RigidBodyWorld))
    throw invalidArgument(
      '"world"',
      'a RigidBodyWorld or a World2D from the same copy of tumblebone as this check',
      world,
    );
  return {
    world,
    step: checkFunction(step ?? ((seconds) => world.step(seconds)), '"step"').bind(built),
    close: checkFunction(close ?? (() => world.close()), '"close"').bind(built),
  };
}

function adopt(name: string, object: unknown): Thing {
  for (const feature of FEATURES) {
    const adopted = feature.adopt?.(object);
    if (adopted) return adopted;
  }
  const functions = adoptFunctions(object);
  if (functions !== null) return functions;
  throw invalidArgument(
    quote(name),
    'a body, a joint, a model instance or the like, or an object of functions',
    object,
  );
}

export function adoptThings({ world, step, close, ...objects }: BuiltWorld, simulation: Simulation): void {
  const { native } = simulation.world.core;
  for (const [name, object] of Object.entries(objects)) {
    checkThingName(name);
    const adopted = adopt(name, object);
    const links = (adopted.kind.solids?.(adopted.subject) ?? []).map((solid) => bodyOf(solid).link);
    // What is in another world would stand still, and pass any bound.
    if ([...links, object instanceof PhysicsJoint ? object.link : null].some((link) => link && link.world !== native))
      throw refusal(`${quote(name)} is in another world than "world"`);
    simulation.name(name, adopted);
  }
}
