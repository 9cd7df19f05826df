import type { AddonCloth } from '../../../binding/addon';
import { requireAddon } from '../../../binding/load';
import type { Frame } from '../../base/math/frame';
import type { Vec3 } from '../../base/math/vec3';
import { type QueryFilter, raysRecord } from '../../physics/records';
import type { NativeWorld } from '../../physics/world/native-world';
import { type ClothDefinition, MAX_CAPSULES, NUMBER_NAMES, PINS } from './definition';

export interface Wind {
  readonly velocity: Vec3;
  readonly gust: number;
}

/** The base, two frames, and two places for each capsule. */
const RIG_FLOATS = 3 + 2 * 7 + 2 * 7 * MAX_CAPSULES;

const record = new Float64Array(32);

function putVector(at: number, { x, y, z }: Vec3): void {
  record[at] = x;
  record[at + 1] = y;
  record[at + 2] = z;
}

function putFrame(at: number, { position, rotation }: Frame): void {
  putVector(at, position);
  rotation.writeTo(record, at + 3);
}

export function stateSizeOf({ columns, rows }: ClothDefinition): number {
  return Float32Array.BYTES_PER_ELEMENT * (RIG_FLOATS + 6 * columns * rows);
}

/** An addon sheet, and the records that cpp/cloth.cpp reads. Points are measured from the world's origin. */
export class NativeCloth {
  readonly addon: AddonCloth;

  constructor(
    private readonly world: NativeWorld,
    readonly definition: ClothDefinition,
    frame: Frame,
  ) {
    const { pin, columns, rows } = definition;
    const numbers = [PINS.indexOf(pin), columns, rows, ...NUMBER_NAMES.map((name) => definition[name])];
    record.set(numbers);
    putFrame(numbers.length, frame);
    this.addon = new (requireAddon().Cloth)(world.simdIndex, record);
  }

  /** A longer move carries the sheet along. */
  setPin(frame: Frame, maxMove: number): void {
    putFrame(0, frame);
    record[7] = maxMove;
    this.addon.setPin(record);
  }

  /** Returns whether the capsule holds a pinned vertex. */
  setCapsule(index: number, centerA: Vec3, centerB: Vec3, radius: number): boolean {
    record[0] = index;
    putVector(1, centerA);
    putVector(4, centerB);
    record[7] = radius;
    return this.addon.setCapsule(record);
  }

  push(point: Vec3, radius: number, velocity: Vec3): void {
    putVector(0, point);
    record[3] = radius;
    putVector(4, velocity);
    this.addon.push(record);
  }

  /** The pin and the capsules reach their targets in that many steps. */
  step(filter: QueryFilter, stepsToTargets: number, wind: Wind, swingScale: number): void {
    const { hertz, gravity } = this.world.settings;
    record[0] = hertz;
    record[1] = 1 / stepsToTargets;
    putVector(2, gravity);
    putVector(5, wind.velocity);
    record[8] = wind.gust;
    record[9] = swingScale;
    this.addon.step(this.world.open(), raysRecord(filter), record);
  }
}
