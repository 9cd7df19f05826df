/** What passes between a check and a game's own code. These types are public. */
import type { World2D } from '../gameplay/2d/world-2d';
import type { RigidBodyWorld } from '../physics/rigid-body-world';

/** What a module's `build` is told. Pass `engine` on to `RigidBodyWorld.create`. */
export interface BuildContext {
  readonly engine: string | undefined;
  /** Those of this run of the sweep, `seed` among them. */
  readonly parameters: Readonly<Record<string, unknown>>;
}

/** A world, and the things in it that assertions name. */
export interface BuiltWorld {
  readonly world: RigidBodyWorld | World2D | null;
  /** Runs the game for one fixed step, in which it calls `world.step(seconds)`. By default it does only that. */
  readonly step?: (seconds: number) => void;
  /** By default it closes the world. Matchers never call it. */
  readonly close?: () => void;
  readonly [name: string]: unknown;
}
