import { checkMethod, checkName, checkNumber, invalidArgument } from '../../base/checks';
import { clamp } from '../../base/math/scalar';
import { type BoneReference, boneName } from '../../model/bone-reference';
import type { PoseEntity } from '../entity';
import { type GroundCallback, type GroundProbe, groundOfProbe } from '../ground';
import type { IkContext } from '../ik-context';
import { ModifierPose, type PoseModifier, type PoseModifierLike } from './modifier-pose';

const NO_ENTRIES: readonly ModifierEntry[] = [];

function readModifier(modifier: PoseModifierLike): PoseModifier {
  if (typeof modifier === 'function') return { apply: modifier as PoseModifier['apply'] };
  return checkMethod(modifier, 'modifier', 'apply');
}

/** A modifier in one instance's layer. Its methods set it up, and can be chained. */
export class ModifierEntry {
  /** @internal */
  rank = 0;
  readonly #weighted: { weight: number };
  private fadeGoal = 1;
  private fadeSecondsLeft = 0;

  /** @internal */
  constructor(
    /** @internal */
    readonly modifier: PoseModifier,
    /** @internal */
    readonly pose: ModifierPose,
    private readonly reorder: () => void,
  ) {
    this.#weighted = pose;
  }

  /** Lower priorities run first, and equal ones in the order in which they were added. 0 by default. */
  priority(priority: number): this {
    this.rank = checkNumber(priority, 'priority');
    this.reorder();
    return this;
  }

  /** Confines its writes to these bones and those below them. With no bones, it lifts the mask. */
  mask(...bones: BoneReference[]): this {
    const names = new Set(bones.map((bone) => boneName(bone, 'each of bones')));
    const all = this.pose.skeleton.bones;
    const mask = new Uint8Array(all.length);
    for (const { index, name, parent } of all) mask[index] = names.has(name) ? 1 : parent ? mask[parent.index] : 0;
    this.pose.mask = names.size === 0 ? null : mask;
    return this;
  }

  /** The weight that it starts with; 1 by default. */
  defaultWeight(weight: number): this {
    this.fade(weight, 0);
    return this;
  }

  /** @internal */
  fade(weight: number, seconds: number): void {
    const goal = clamp(checkNumber(weight, 'weight'), 0, 1);
    checkNumber(seconds, 'seconds', 0);
    // Callers ask for the same fade in every frame, and starting it over would never let it end.
    if (goal === this.fadeGoal && seconds > 0) return;
    this.fadeGoal = goal;
    this.fadeSecondsLeft = seconds;
    if (seconds === 0) this.#weighted.weight = goal;
  }

  /** @internal */
  advanceFade(): void {
    if (this.fadeSecondsLeft === 0) return;
    const left = this.fadeSecondsLeft - this.pose.deltaSeconds;
    const remaining = left > 1e-9 ? left : 0;
    this.#weighted.weight = this.fadeGoal + ((this.pose.weight - this.fadeGoal) * remaining) / this.fadeSecondsLeft;
    this.fadeSecondsLeft = remaining;
  }
}

/** One instance's pose modifiers, and the entity and the ground that they see. */
export class PoseLayer {
  readonly #byId = new Map<string, ModifierEntry>();
  /** Replaced and never changed, so that a modifier may add or remove one while it runs. */
  #ordered: readonly ModifierEntry[] = NO_ENTRIES;

  /** @internal */
  constructor(private readonly context: IkContext) {}

  add(id: string, modifier: PoseModifierLike): ModifierEntry {
    if (this.#byId.has(checkName(id, 'id'))) throw invalidArgument('id', 'one that is not yet in use', id);
    const entry = new ModifierEntry(readModifier(modifier), new ModifierPose(this.context, id), () => this.#reorder());
    this.#byId.set(id, entry);
    this.#reorder();
    return entry;
  }

  /** Returns false if there is none of that id. */
  remove(id: string): boolean {
    const existed = this.#byId.delete(id);
    this.#reorder();
    return existed;
  }

  /** Null if there is none of that id. */
  get(id: string): PoseModifier | null {
    return this.#byId.get(id)?.modifier ?? null;
  }

  /** In the order in which they run. */
  ids(): string[] {
    return this.#ordered.map(({ pose }) => pose.id);
  }

  getWeight(id: string): number {
    return this.#entry(id).pose.weight;
  }

  /** Clamped to 0..1. At 0 the modifier is skipped. */
  setWeight(id: string, weight: number): void {
    this.#entry(id).fade(weight, 0);
  }

  /** Moves the weight at an even pace. Asking again for the same weight lets the fade run on. */
  fadeWeight(id: string, weight: number, seconds: number): void {
    this.#entry(id).fade(weight, seconds);
  }

  /** Drops what one modifier, or every one, keeps for this instance. */
  resetState(id?: string): void {
    for (const { pose } of id === undefined ? this.#ordered : [this.#entry(id)]) pose.resetState();
  }

  getEntity(): PoseEntity {
    return this.context.entity;
  }

  /** The object is kept, and read again in every tick. Until one is set, the model stands at the world's origin. */
  setEntity(entity: PoseEntity): void {
    this.context.setEntity(entity);
  }

  /** What `IkTargets.ground` stands on: a physics world, with the options of its rays, or a callback. */
  setGround<Options>(ground: GroundCallback | GroundProbe<Options>, options?: Options): void {
    this.context.ground = typeof ground === 'function' ? ground : groundOfProbe(ground, options);
  }

  /** @internal */
  isEmpty(): boolean {
    return this.#ordered.length === 0;
  }

  /** @internal */
  advanceFades(): void {
    for (const entry of this.#ordered) entry.advanceFade();
  }

  /** @internal */
  run(): void {
    for (const { modifier, pose } of this.#ordered) if (pose.weight > 0) modifier.apply(pose.enter());
  }

  #reorder(): void {
    this.#ordered = [...this.#byId.values()].sort((a, b) => a.rank - b.rank);
  }

  #entry(id: string): ModifierEntry {
    const entry = this.#byId.get(id);
    if (entry !== undefined) return entry;
    throw invalidArgument('id', `that of a modifier (${this.ids().join(', ') || 'there are none'})`, id);
  }
}
