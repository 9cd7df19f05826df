import type { AddonWorld } from '../../../binding/addon';
import { ALL_GROUPS } from '../collision-filter';
import { Environment } from '../environment/environment';
import type { RigidBodyWorld } from '../rigid-body-world';
import { WorldEvents } from './events';
import { FixedStepClock } from './fixed-step-clock';
import type { NativeWorld } from './native-world';
import { Participants } from './participants';
import { WorldContents } from './world-contents';

/** The state of a world, which the layers of its facade and the rooms above share. */
export class WorldCore {
  readonly contents: WorldContents;
  readonly events: WorldEvents;
  readonly clock = new FixedStepClock();
  readonly participants = new Participants();
  /** By a query that gives no mask. A room above narrows it to hide bodies that only do its own work. */
  groupsSeenByDefault = ALL_GROUPS;
  #environment: Environment | undefined;

  constructor(
    readonly world: RigidBodyWorld,
    readonly native: NativeWorld,
  ) {
    this.contents = new WorldContents(native);
    this.events = new WorldEvents(native, this.contents);
  }

  /** Throws during an asynchronous step. */
  idle(): this {
    this.native.checkNotBusy();
    return this;
  }

  /** Throws then too, and once the world is closed. */
  opened(): this {
    this.native.open();
    return this;
  }

  environment(): Environment {
    this.native.open();
    this.#environment ??= new Environment(this);
    return this.#environment;
  }

  /** The addon's world, once participants have brought it up to date. */
  synchronized(): AddonWorld {
    this.native.open();
    this.participants.synchronize();
    return this.native.open();
  }
}
