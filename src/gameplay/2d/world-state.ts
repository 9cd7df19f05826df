import { checkNumber } from '../../base/checks';
import { checkCoefficient } from '../../physics/bodies/body-definition';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { PhysicsJoint } from '../../physics/joints/physics-joint';
import type { WorldCore } from '../../physics/world/world-core';
import type { Body2D } from './body-2d';
import { Categories, type Filter2D } from './categories';
import type { Joint2D } from './joint-2d';
import { DEFAULT_PIXELS_PER_METER, Pixels } from './pixels';

export interface Material2D {
  /** In kg/m². */
  readonly density: number;
  readonly friction: number;
  readonly restitution: number;
}

export function checkDensity(density: unknown): number {
  return checkNumber(density, 'density', 1e-6, 1e9);
}

export function checkMaterial({ density, friction, restitution }: Material2D): Material2D {
  return Object.freeze({
    density: checkDensity(density),
    friction: checkCoefficient('friction', friction),
    restitution: checkCoefficient('restitution', restitution),
  });
}

/** What a 2D world knows that the world beneath it does not. */
export class WorldState2D {
  static readonly ofCore = new WeakMap<WorldCore, WorldState2D>();

  pixels: Pixels;
  defaults: Material2D = Object.freeze({ density: 1, friction: 0.6, restitution: 0 });
  categories = new Categories();
  /** These two also hold what has been removed, which an event may name and a restore may bring back. */
  readonly bodyOf = new WeakMap<GenericRigidBody, Body2D>();
  readonly jointOf = new WeakMap<PhysicsJoint, Joint2D>();

  /** It has no facade if a plain RigidBodyWorld has restored a 2D snapshot. */
  constructor(
    readonly core: WorldCore,
    readonly hasFacade: boolean,
    pixelsPerMeter = DEFAULT_PIXELS_PER_METER,
  ) {
    this.pixels = new Pixels(pixelsPerMeter, core.native.origin.point);
  }

  /** In the order of adding, which is that of their ids. */
  bodies(): Body2D[] {
    return this.#present(this.core.contents.publicBodies.list(), this.bodyOf);
  }

  joints(): Joint2D[] {
    return this.#present(this.core.contents.joints.list(), this.jointOf);
  }

  setFilter(body: Body2D, filter: Filter2D): void {
    const before = this.categories;
    const others = before.has(filter.category) ? null : this.bodies().filter((each) => each !== body);
    if (others !== null) {
      this.categories = before.with(filter.category, new Set(others.map(({ traits }) => traits.filter.category)));
    }
    body.traits = { ...body.traits, filter };
    this.#sendFilter(body);
    for (const other of others ?? []) {
      const { mask } = other.traits.filter;
      if (before.groupsIgnoredBy(mask) !== this.categories.groupsIgnoredBy(mask)) this.#sendFilter(other);
    }
  }

  #sendFilter({ rigid, traits: { filter } }: Body2D): void {
    rigid.filter(this.categories.groupOf(filter.category), this.categories.groupsIgnoredBy(filter.mask));
  }

  #present<Rigid extends GenericRigidBody | PhysicsJoint, Flat>(
    members: readonly Rigid[],
    handles: WeakMap<Rigid, Flat>,
  ): Flat[] {
    this.core.native.open();
    return members.toSorted((a, b) => (a.id() ?? 0) - (b.id() ?? 0)).flatMap((member) => handles.get(member) ?? []);
  }
}
