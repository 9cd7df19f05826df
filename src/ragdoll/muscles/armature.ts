import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { MAX_PUSH } from '../../physics/limits';
import type { BodyLink } from '../../physics/native-world';

/**
 * Inertia that is added to a body while strong springs end on it. A spring can be only as stiff as its two ends are
 * hard to turn, so without this a horse would sag from its small hip bone. It is a few percent of the springs' loads.
 */
export class Armature {
  /** For the coming step, in kg·m². */
  inertia = 0;
  #sent = 0;
  #sentTo: BodyLink | null = null;

  constructor(private readonly body: GenericRigidBody) {}

  /** A restore may or may not have kept what was sent. */
  forget(): void {
    this.#sent = Number.NaN;
  }

  send(): void {
    const { link } = this.body;
    if (link === null || this.body.type() !== 'dynamic') return;
    if (this.inertia !== (link === this.#sentTo ? this.#sent : 0)) {
      link.world.open().setArmature(link.id, Math.min(this.inertia, MAX_PUSH));
    }
    this.#sent = this.inertia;
    this.#sentTo = link;
  }
}
