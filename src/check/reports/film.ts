/** The lines of a world's frames, for the replay. */
import { sum } from '../../base/lists';
import { Vec3 } from '../../base/math/vec3';
import type { Clock } from '../clock';
import { bodyOf } from '../features/measures';
import type { Failure } from '../result';
import type { Simulation } from '../simulation';
import type { Reel } from './player';

const FRAMES_PER_SECOND = 30;
const LINE_SIZE = 9;
/** Past this many in all, every other frame is dropped. */
const MOST_LINES = 500_000;
/** The colour of what things draw for themselves. */
const OWN_COLOUR = [0.6, 1, 0.4];
const STATIC = { own: 'rgb(255,255,255)', dimmed: 'rgb(96,102,112)' };

interface Frame {
  readonly tick: number;
  /** The first, the last and that of the first failure are never dropped. */
  readonly isKept: boolean;
  /** One for each colour. A layer that has not changed is shared with the frame before. */
  readonly layers: readonly Layer[];
  /** Where each thing that has bodies is, from the world's origin. */
  readonly places: ReadonlyMap<string, Vec3>;
}

interface Layer {
  readonly colour: string;
  readonly ends: Float32Array;
}

const bytesOf = ({ buffer }: Float32Array): Buffer => Buffer.from(buffer);

export class Film {
  #frames: Frame[] = [];
  #stride: number;
  #hasFailed = false;

  constructor(
    private readonly simulation: Simulation,
    private readonly clock: Clock,
  ) {
    this.#stride = Math.max(1, Math.round(clock.hertz / FRAMES_PER_SECOND));
  }

  observe(tick: number, hasFailed: boolean): void {
    const isKept = tick === 0 || tick === this.clock.lastTick || (hasFailed && !this.#hasFailed);
    this.#hasFailed ||= hasFailed;
    if (!isKept && tick % this.#stride !== 0) return;
    this.#frames.push({ tick, isKept, layers: this.#draw(), places: this.#places() });
    if (sum(this.#layers().map(({ ends }) => ends.length / 6)) <= MOST_LINES) return;
    this.#stride *= 2;
    this.#frames = this.#frames.filter((frame) => frame.isKept || frame.tick % this.#stride === 0);
  }

  reel({ tick, subjects }: Failure): Reel {
    const layers = this.#layers();
    const indices = new Map(layers.map((layer, i) => [layer, i]));
    const frames = this.#frames;
    const isSubject = (name: string): boolean =>
      subjects.includes(name) || !subjects.some((each) => frames[0].places.has(each));
    return {
      layers: layers.map(({ colour, ends }) => ({ colour, ends: bytesOf(ends).toString('base64') })),
      frames: frames.map((frame) => ({
        tick: frame.tick,
        seconds: this.clock.secondsAt(frame.tick),
        layers: frame.layers.map((layer) => indices.get(layer) ?? 0),
        marks: [...frame.places]
          .filter(([name]) => isSubject(name))
          .slice(0, 8)
          .map(([name, place]) => ({ name, place: place.toArray() })),
      })),
      failedFrame: Math.max(
        0,
        frames.findIndex((frame) => frame.tick >= (tick ?? 0)),
      ),
    };
  }

  #layers(): Layer[] {
    return [...new Set(this.#frames.flatMap(({ layers }) => layers))];
  }

  #places(): Map<string, Vec3> {
    const { things, world } = this.simulation;
    const places = new Map<string, Vec3>();
    for (const [name, { kind, subject }] of things) {
      const [solid] = kind.absence?.(subject) ? [] : (kind.solids?.(subject) ?? []);
      if (solid && bodyOf(solid) === solid) places.set(name, solid.position().sub(world.origin()));
    }
    return places;
  }

  #draw(): Layer[] {
    const { world, things } = this.simulation;
    const byColour = new Map<string, number[]>();
    const add = (line: ArrayLike<number>, at: number): void => {
      const own = `rgb(${[6, 7, 8].map((i) => Math.round(255 * line[at + i]))})`;
      const colour = own === STATIC.own ? STATIC.dimmed : own;
      const ends = byColour.get(colour) ?? [];
      for (let i = 0; i < 6; i++) ends.push(line[at + i]);
      byColour.set(colour, ends);
    };
    const lines = world.debugLines({ contacts: true });
    for (let at = 0; at < lines.length; at += LINE_SIZE) add(lines, at);
    const origin = world.origin(new Vec3());
    for (const { kind, subject } of things.values())
      kind.draw?.(subject, (from, to) =>
        add([...from.sub(origin).toArray(), ...to.sub(origin).toArray(), ...OWN_COLOUR], 0),
      );

    const before = this.#frames.at(-1)?.layers ?? [];
    return [...byColour].map(([colour, numbers]) => {
      const ends = Float32Array.from(numbers);
      return (
        before.find((layer) => layer.colour === colour && bytesOf(layer.ends).equals(bytesOf(ends))) ?? { colour, ends }
      );
    });
  }
}
