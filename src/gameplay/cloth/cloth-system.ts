import { checkNumber } from '../../base/checks';
import { readVec3, Vec3, type Vec3Like } from '../../base/math/vec3';
import { WeakTable } from '../../base/weak-table';
import type { WorldParticipant } from '../../physics/world/participants';
import type { WorldCore } from '../../physics/world/world-core';
import { PerWorld } from '../common/per-world';
import { MAX_WIND_SPEED } from './definition';
import type { Wind } from './native-cloth';
import type { Sheet } from './sheet';

export const CALM: Wind = { velocity: Vec3.ZERO, gust: 0 };

export function readWind(velocity: Vec3Like, gust: number): Wind {
  return { velocity: readVec3(velocity, 'velocity', MAX_WIND_SPEED), gust: checkNumber(gust, 'gust', 0, 1) };
}

export const clothSystems = new PerWorld((core) => new ClothSystem(core));

/** A world's sheets and its wind. Sheets follow the bodies' step, since nothing that they do acts on a body. */
class ClothSystem implements WorldParticipant {
  /** In order of id. */
  sheets: readonly Sheet[] = [];
  lastId = 0;
  wind = CALM;
  /** So that a restore can open the same object again. */
  readonly #closed = new WeakTable<number, Sheet>();

  constructor(core: WorldCore) {
    core.participants.add(this);
  }

  /** Those that have had the id, the latest first. */
  holdersOf(id: number): Sheet[] {
    return [...this.sheets.filter((sheet) => sheet.id === id), ...this.#closed.get(id)];
  }

  /** Closes those that are left out. */
  setSheets(sheets: readonly Sheet[]): void {
    const kept = new Set(sheets);
    for (const sheet of this.sheets) {
      if (kept.has(sheet)) continue;
      sheet.close();
      this.#closed.add(sheet.id, sheet);
    }
    this.sheets = sheets;
  }

  afterFixedStep(): void {
    for (const sheet of this.sheets) sheet.step(this.wind);
  }
}
