import type { Vec3 } from '../math.js';
import { seededRandom } from '../random.js';
import { GROUND, STEP_SECONDS, type StaticBox } from '../scene.js';

export const CHARACTERS = 200;
export const HEIGHT = 1.8;
export const RADIUS = 0.3;
export const STEP_HEIGHT = 0.4;
export const MAX_SLOPE = (50 * Math.PI) / 180;
export const FRAMES = 180;

const SPEED = 4;
const PER_ROW = 15;
const SPACING = 3;
/** Radians in a second, so that each circles through its neighbours' ground. */
const TURN_RATE = 1;

export interface Course {
  name: string;
  boxes: StaticBox[];
  mesh?: { vertices: Float32Array; indices: Uint32Array };
  /** Of the feet. */
  starts: Vec3[];
}

/** One engine's characters on a course. */
export interface Walkers {
  /** Takes a level velocity, as x and z, for each. */
  steer(velocities: Float64Array): void;
  step(): void;
  /** Writes x, y and z of each one's feet, and returns how many are on the ground. */
  read(feet: Float64Array): number;
  close(): void;
}

function startsOn(heightAt: (x: number, z: number) => number): Vec3[] {
  return Array.from({ length: CHARACTERS }, (_, i): Vec3 => {
    const [x, z] = [i % PER_ROW, Math.floor(i / PER_ROW)].map((place) => SPACING * (place - PER_ROW / 2));
    return [x, heightAt(x, z), z];
  });
}

/** Between the starts lie kerbs to step on, and now and then a block to go round. */
function yard(): Course {
  const random = seededRandom(5);
  const starts = startsOn(() => 0.05);
  const boxes = starts.map(([x, , z]): StaticBox => {
    const half = random() < 0.25 ? 1 : 0.05 + 0.1 * random();
    return { center: [x + SPACING / 2, half, z + SPACING / 2], halfExtents: [0.8, half, 0.8] };
  });
  return { name: 'Kerbs and blocks', boxes: [GROUND, ...boxes], starts };
}

function hills(): Course {
  const side = 81;
  const heightAt = (x: number, z: number): number => 1.5 * Math.sin(0.4 * x) * Math.cos(0.3 * z);
  const [vertices, indices]: number[][] = [[], []];
  for (let at = 0; at < side * side; at++) {
    const [column, row] = [at % side, Math.floor(at / side)];
    const [x, z] = [column - (side - 1) / 2, row - (side - 1) / 2];
    vertices.push(x, heightAt(x, z), z);
    if (column < side - 1 && row < side - 1) indices.push(at, at + side, at + 1, at + 1, at + side, at + side + 1);
  }
  const mesh = { vertices: Float32Array.from(vertices), indices: Uint32Array.from(indices) };
  return { name: 'Hills of triangles', boxes: [], mesh, starts: startsOn((x, z) => heightAt(x, z) + 0.15) };
}

export const createCourses = (): Course[] => [yard(), hills()];

/** For each frame, what `steer` takes. */
export function createOrders(): Float64Array[] {
  const random = seededRandom(9);
  const headings = Array.from({ length: CHARACTERS }, () => 2 * Math.PI * random());
  return Array.from({ length: FRAMES }, (_, frame) => {
    const turned = headings.map((heading) => heading + TURN_RATE * STEP_SECONDS * frame);
    return Float64Array.from(turned.flatMap((heading) => [SPEED * Math.cos(heading), SPEED * Math.sin(heading)]));
  });
}
