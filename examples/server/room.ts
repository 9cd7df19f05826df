import type { GenericRigidBody, RigidBodyWorld } from 'tumblebone';
import { createArena, SEATS } from './arena';
import { type Frame, type Input, type Refusal, type Reply, TRANSFORM_SIZE } from './protocol';
import { Timeline } from './timeline';

/** How far an input's tick may be from the room's, either way: half a second. */
export const WINDOW_TICKS = 30;

const PUSH_NEWTON_SECONDS = 8;
const SHOT_NEWTON_SECONDS = 4;
const SHOT_METRES = 50;

const refuse = (reason: Refusal): Reply => ({ type: 'refused', reason });

/** The rules of one game. It knows nothing of sockets or clocks. */
export class Room {
  readonly world: RigidBodyWorld;
  readonly balls: readonly GenericRigidBody[];
  readonly timeline: Timeline;
  readonly #ids: Float64Array;
  readonly #transforms: Float32Array;

  constructor() {
    ({ world: this.world, balls: this.balls } = createArena(WINDOW_TICKS));
    this.timeline = new Timeline(this.world, WINDOW_TICKS);
    this.#ids = new Float64Array(this.world.bodyCount());
    this.#transforms = new Float32Array(this.world.bodyCount() * TRANSFORM_SIZE);
  }

  receive(seat: number, input: Input): Reply {
    return input.type === 'push' ? this.#push(seat, input) : this.#shoot(seat, input);
  }

  everyBody(): Frame {
    return { tick: this.world.tick(), ids: this.world.readIds(), transforms: this.world.readTransforms() };
  }

  /** Since the last call, whether by a step or by a rollback. Valid until the next call. */
  movedBodies(): Frame {
    const count = this.world.readMovedTransforms(this.#transforms, this.#ids);
    return {
      tick: this.world.tick(),
      ids: this.#ids.subarray(0, count),
      transforms: this.#transforms.subarray(0, count * TRANSFORM_SIZE),
    };
  }

  #push(seat: number, { tick, direction }: Input): Reply {
    const now = this.world.tick();
    if (tick < Math.max(0, now - WINDOW_TICKS)) return refuse('too old');
    if (tick > now + WINDOW_TICKS) return refuse('too early');
    if (this.timeline.has(tick, seat)) return refuse('repeated');
    const vector = direction.map((part) => part * PUSH_NEWTON_SECONDS);
    this.timeline.schedule(tick, seat, { body: this.balls[seat], vector });
    return { type: 'pushed' };
  }

  /** Is judged once, against the tick that the player saw, and acts now. A rollback replays the verdict. */
  #shoot(seat: number, { tick, direction }: Input): Reply {
    const now = this.world.tick();
    const slot = SEATS + seat;
    if (tick < now - this.world.historyDepth()) return refuse('too old');
    if (tick > now) return refuse('too early');
    if (this.timeline.has(now, slot)) return refuse('repeated');
    const shooter = this.balls[seat];
    const body =
      this.world.raycast(shooter.position(), direction, SHOT_METRES, { tick, ignore: shooter })?.body ?? null;
    this.timeline.schedule(now, slot, { body, vector: direction.map((part) => part * SHOT_NEWTON_SECONDS) });
    return { type: 'shot', hit: body?.id() ?? null };
  }
}
