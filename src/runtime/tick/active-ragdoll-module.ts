import { checkBoolean, checkList, checkName, checkNumber } from '../../base/checks';
import { MAX_COEFFICIENT, MAX_PUSH } from '../../physics/limits';
import { BodySprings, type SpringSettings } from '../../ragdoll/muscles/body-springs';
import type { SkeletonRagdoll } from '../../ragdoll/skeleton-ragdoll';
import type { ModelInstance } from '../model-instance';
import type { TickModule } from './tick-pipeline';

type Settings = [frequency: number, dampingRatio: number, maxForce: number, maxTorque: number];

function readSettings(...[frequency, dampingRatio, maxForce, maxTorque]: readonly unknown[]): SpringSettings {
  const readLimit = (value: unknown, name: string): number =>
    value === Infinity ? MAX_PUSH : checkNumber(value, name, 0, MAX_PUSH);
  return Object.freeze({
    frequency: checkNumber(frequency, 'frequency', 0, MAX_COEFFICIENT),
    dampingRatio: checkNumber(dampingRatio, 'dampingRatio', 0, MAX_COEFFICIENT),
    maxForce: readLimit(maxForce, 'maxForce'),
    maxTorque: readLimit(maxTorque, 'maxTorque'),
  });
}

/**
 * Pulls a ragdoll's dynamic bodies toward this frame's animation and IK, each by a spring to the world. Add it with
 * `addPostIk`. The frequency is in Hz, and the limits, in N and N·m, are for each body.
 */
export class ActiveRagdollModule implements TickModule {
  readonly #bones: ReadonlySet<string>;
  readonly #springs = new WeakMap<SkeletonRagdoll, BodySprings>();
  #settings: SpringSettings;
  #weight = 1;
  #isEnabled = true;

  constructor(frequency: number, dampingRatio: number, maxForce: number, maxTorque: number);
  /** Pulls only those bones' bodies; with none, all. */
  constructor(
    bones: readonly string[] | ReadonlySet<string>,
    frequency: number,
    dampingRatio: number,
    maxForce: number,
    maxTorque: number,
    weight?: number,
  );
  constructor(first: number | readonly string[] | ReadonlySet<string>, ...rest: (number | undefined)[]) {
    const [bones, numbers] = typeof first === 'number' ? [[], [first, ...rest]] : [first, rest];
    const names = checkList(bones instanceof Set ? [...bones] : (bones as readonly string[]), 'bones');
    this.#bones = new Set(Array.from(names, (name) => checkName(name, 'each of bones')));
    this.#settings = readSettings(...numbers);
    if (numbers[4] !== undefined) this.setWeight(numbers[4]);
  }

  settings(): SpringSettings {
    return this.#settings;
  }

  setSettings(...settings: Settings): void {
    this.#settings = readSettings(...settings);
  }

  weight(): number {
    return this.#weight;
  }

  /** From 0 to 1. It scales force and torque before they are limited. */
  setWeight(weight: number): void {
    this.#weight = checkNumber(weight, 'weight', 0, 1);
  }

  isEnabled(): boolean {
    return this.#isEnabled;
  }

  setEnabled(enabled: boolean): void {
    this.#isEnabled = checkBoolean(enabled, 'enabled');
  }

  tick(instance: ModelInstance): void {
    const ragdoll = instance.getRagdoll();
    if (!this.#isEnabled || this.#weight === 0 || !ragdoll?.presence.isInWorld) return;
    (this.#springs.get(ragdoll) ?? this.#attach(ragdoll)).pull(this.#settings, this.#weight);
  }

  #attach(ragdoll: SkeletonRagdoll): BodySprings {
    const chosen = [...this.#bones].map((name) => ragdoll.subject.pose.skeleton.resolve(name));
    const bodies = ragdoll.bodies().filter((body) => {
      const bone = ragdoll.boneOf(body);
      return bone !== null && (chosen.length === 0 || chosen.includes(bone));
    });
    const springs = new BodySprings(ragdoll, bodies);
    this.#springs.set(ragdoll, springs);
    return springs;
  }
}
