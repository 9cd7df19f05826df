/** Sections that hold state which lives in JavaScript. The rooms above this one can add their own. */
import { checkInteger, checkNumber } from '../../base/checks';
import { loadEveryRoom } from '../../base/package-info';
import type { GenericRigidBody } from '../generic-rigid-body';
import { Origin } from '../origin';
import type { WorldCore } from '../world/world-core';
import { type ByteReader, type ByteWriter, badSnapshot } from './bytes';

export interface SnapshotSection {
  /** In ASCII. It is part of the format. */
  readonly name: string;
  /** Whether `stateHash` covers it. */
  readonly isHashed: boolean;
  /** A section to which nothing is written is left out. */
  write(core: WorldCore, out: ByteWriter): void;
  /**
   * Reads all of the input, which is empty if the snapshot has no such section. It must change nothing, and throw if
   * the bytes are wrong. What it returns runs once the world is restored, and must not throw.
   */
  read(core: WorldCore, input: ByteReader, bodyById: (id: number) => GenericRigidBody): () => void;
}

const CLOCK: SnapshotSection = {
  name: 'clock',
  // Two worlds in the same state may have got there by different frame times.
  isHashed: false,
  write({ clock }, out) {
    out.f64(clock.remainder);
    out.f64(clock.droppedSeconds);
  },
  read({ clock }, input) {
    const remainder = checkNumber(input.f64(), 'the clock', 0, 1);
    const droppedSeconds = input.f64();
    if (!(droppedSeconds >= 0)) throw badSnapshot('its dropped time is negative');
    return () => Object.assign(clock, { remainder, droppedSeconds });
  },
};

const MOVES: SnapshotSection = {
  name: 'moves',
  isHashed: true,
  write({ contents }, out) {
    for (const { link } of contents.kinematicBodies) {
      if (link?.stopTick == null) continue;
      out.id(link.id);
      out.f64(link.stopTick);
    }
  },
  read({ contents }, input, bodyById) {
    const stopTicks = new Map<GenericRigidBody, number>();
    while (input.left() > 0) stopTicks.set(bodyById(input.id()), checkInteger(input.f64(), 'a tick', 0, 2 ** 53));
    return () => {
      for (const body of contents.kinematicBodies)
        if (body.link !== null) body.link.stopTick = stopTicks.get(body) ?? null;
    };
  },
};

export const ORIGIN: SnapshotSection = {
  name: 'origin',
  isHashed: true,
  write({ native: { origin } }, out) {
    if (!origin.isZero) out.vector(origin.point);
  },
  read({ native: { origin } }, input) {
    const saved = readOrigin(input);
    if (`${saved}` !== `${origin}`) throw badSnapshot(`it needs a world whose origin is ${saved}, not ${origin}`);
    return () => {};
  },
};

export function readOrigin(input: ByteReader): Origin {
  return input.left() > 0 ? Origin.at(input.vector()) : Origin.ZERO;
}

const ENVIRONMENT: SnapshotSection = {
  name: 'environment',
  isHashed: true,
  write: (core, out) => out.bytes(core.environment().save()),
  read: (core, input) => core.environment().plan(input.bytes(input.left())),
};

let sections: readonly SnapshotSection[] = [CLOCK, ENVIRONMENT, MOVES, ORIGIN];

/** For the whole process, so that a fresh world can restore it: call it when the module that owns it loads. */
export function addSnapshotSection(section: SnapshotSection): void {
  sections = [...sections, section].sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** In order of name. */
export function snapshotSections(): readonly SnapshotSection[] {
  return sections;
}

/** The room that owns a section may not have been used yet, and so not loaded. */
export function isSnapshotSection(name: string): boolean {
  const isAdded = (): boolean => sections.some((section) => section.name === name);
  if (!isAdded()) loadEveryRoom();
  return isAdded();
}
