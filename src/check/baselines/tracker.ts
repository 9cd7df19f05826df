/** Samples one run for its baseline, and compares it with the one that was stored. */
import { isDeepStrictEqual } from 'node:util';
import { word } from '../../base/json/json-type';
import { range } from '../../base/lists';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import { ANGLE, type Dimension } from '../../base/units';
import type { Clock } from '../clock';
import { rootOf } from '../paths';
import type { Finding } from '../play';
import {
  angleBetween,
  NotANumber,
  numbersOf,
  type Quantity,
  showNumber,
  showReading,
  showRotation,
  showVector,
  Unavailable,
} from '../quantity';
import { at, Fault, refusal } from '../reading/fault';
import { amount, read } from '../reading/shapes';
import { describeParameters } from '../reading/sweep';
import type { Simulation } from '../simulation';
import type { Recording, Sample } from './file';
import type { BaselineRequest } from './request';

const MAX_SAMPLES = 10_000;
const DECIMALS = 6;
/** Rounding alone must not use it up. */
const LEAST_TOLERANCE = 1e-5;

const SIZES = { number: 1, vector: 3, rotation: 4 };

function sampleOf(quantity: Quantity): Sample {
  if (quantity.type === 'flag' || quantity.type === 'choice') return quantity.read();
  const numbers = numbersOf(quantity);
  if (!numbers.every(Number.isFinite)) throw new NotANumber('it is infinite');
  return numbers.map((number) => Number(number.toFixed(DECIMALS)) + 0);
}

function fits(quantity: Quantity, sample: Sample): boolean {
  if (quantity.type === 'flag' || quantity.type === 'choice') return !Array.isArray(sample);
  if (!Array.isArray(sample) || sample.length !== SIZES[quantity.type]) return false;
  return quantity.type !== 'rotation' || Math.abs(Math.hypot(...sample) - 1) < 1e-3;
}

function showSample(quantity: Quantity, sample: Sample): string {
  if (!Array.isArray(sample)) return JSON.stringify(sample);
  if (!('dimension' in quantity)) return showRotation(Quat.fromArray(sample));
  const { dimension } = quantity;
  return sample.length === 1 ? showNumber(sample[0], dimension) : showVector(Vec3.fromArray(sample), dimension);
}

class Track {
  readonly samples: Sample[] = [];
  readonly quantity: Quantity;
  readonly #tolerance: number;
  hasFailed = false;

  constructor(
    readonly name: string,
    tolerance: unknown,
    simulation: Simulation,
  ) {
    const quantity = simulation.quantity(name);
    this.quantity = quantity;
    const isExact = quantity.type === 'flag' || quantity.type === 'choice';
    if (isExact) read(word(['exact']), tolerance, this.path());
    this.#tolerance = isExact ? 0 : read(amount(this.#dimension()), tolerance, this.path());
    if (!isExact && this.#tolerance < LEAST_TOLERANCE)
      throw refusal(`a tolerance must be at least ${LEAST_TOLERANCE} in SI units; for less, use "exact": true`);
  }

  path(): string {
    return `baseline.track.${this.name}`;
  }

  /** Null if it agrees. */
  compare(stored: Sample): { expected: string; actual: string } | null {
    const { quantity, name } = this;
    const [now, was] = [this.samples[this.samples.length - 1], showSample(quantity, stored)];
    const actual = `${name} is ${showReading(quantity)}`;
    if (!Array.isArray(now) || !Array.isArray(stored))
      return now === stored ? null : { expected: `${name} is ${was}, as in the baseline`, actual };
    const distance =
      quantity.type === 'rotation'
        ? angleBetween(Quat.fromArray(now).normalize(), Quat.fromArray(stored).normalize())
        : Math.hypot(...now.map((each, i) => each - stored[i]));
    if (distance <= this.#tolerance) return null;
    const [allowed, found] = [this.#tolerance, distance].map((size) => showNumber(size, this.#dimension()));
    return {
      expected: `${name} is within ${allowed} of the baseline's ${was}`,
      actual: `${actual}, which is ${found} away`,
    };
  }

  #dimension(): Dimension {
    return 'dimension' in this.quantity ? this.quantity.dimension : ANGLE;
  }
}

export function baselineFinding(expected: string, actual: string, tick: number | null = null): Finding {
  return { path: 'baseline', tick, subjects: [], expected, actual, isInconclusive: tick === null };
}

export function staleBaseline(reason: string): Finding {
  return baselineFinding('a baseline of this scenario', `it is stale: ${reason}. Write it again with --update`);
}

export class Tracker {
  readonly findings: Finding[] = [];
  readonly tracks: readonly Track[];
  readonly recording: Recording;
  #stored: Recording | null = null;
  #engineNote = '';
  #hasDiverged = false;
  #taken = 0;

  constructor(
    request: BaselineRequest,
    private readonly simulation: Simulation,
    clock: Clock,
  ) {
    const stride = Math.max(1, Math.round(request.every * clock.hertz));
    const ticks = range(Math.ceil(clock.lastTick / stride)).map((i) => Math.min((i + 1) * stride, clock.lastTick));
    if (ticks.length * (request.track.size + 1) > MAX_SAMPLES)
      throw new Fault('baseline', `baseline takes more than ${MAX_SAMPLES} samples; raise "every"`, 'LIMIT_EXCEEDED');
    if (request.track.size === 0 && simulation.world.bodyCount() === 0)
      throw new Fault(
        'baseline',
        'the hash covers only the world, which has no bodies; give the baseline something to "track"',
      );
    if (request.exact && simulation.thing('world').subject !== simulation.world)
      throw new Fault('baseline', 'the hash covers one world, and not the scenes of clusters; use "track"');
    this.tracks = [...request.track].map(([name, tolerance]) =>
      at(`baseline.track.${name}`, () => new Track(name, tolerance, simulation)),
    );
    this.recording = {
      parameters: describeParameters(simulation.parameters),
      hertz: clock.hertz,
      ticks,
      hashes: request.exact && [],
      tracks: new Map(this.tracks.map(({ name, samples }) => [name, samples])),
    };
  }

  /** Without this it only records. */
  compareWith(stored: Recording, engines: { stored: string; running: string }): void {
    const reason = this.#staleness(stored);
    if (reason === null) this.#stored = stored;
    else this.findings.push(staleBaseline(reason));
    if (engines.stored !== engines.running)
      this.#engineNote = `; the engine changed from ${engines.stored} to ${engines.running}`;
  }

  observe(tick: number): void {
    if (tick !== this.recording.ticks[this.#taken]) return;
    const index = this.#taken++;
    for (const track of this.tracks.filter(({ hasFailed }) => !hasFailed)) {
      const miss = this.#sample(track, index);
      track.hasFailed = miss !== null;
      if (miss !== null) this.findings.push({ path: track.path(), tick, subjects: [rootOf(track.name)], ...miss });
    }
    const { hashes } = this.recording;
    hashes?.push(this.simulation.world.stateHash());
    const [now, was] = [hashes?.[index], this.#stored?.hashes?.[index]];
    if (was === undefined || was === now || this.#hasDiverged) return;
    this.#hasDiverged = true;
    const cause = this.#engineNote || '; the engine is the same, so the scenario or what builds it has changed';
    this.findings.push(baselineFinding(`the state hash is the baseline's ${was}`, `it is ${now}${cause}`, tick));
  }

  #sample(track: Track, index: number): Pick<Finding, 'expected' | 'actual' | 'isInconclusive'> | null {
    try {
      track.samples.push(sampleOf(track.quantity));
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      return { expected: `${track.name} can be read`, actual: error.message, isInconclusive: true };
    }
    const stored = this.#stored?.tracks.get(track.name)?.[index];
    const miss = stored === undefined ? null : track.compare(stored);
    return miss && { ...miss, actual: miss.actual + this.#engineNote, isInconclusive: false };
  }

  #staleness(stored: Recording): string | null {
    const { parameters, hertz, ticks, hashes } = this.recording;
    if (stored.parameters !== parameters) return 'the sweep has changed';
    if (stored.hertz !== hertz || !isDeepStrictEqual(stored.ticks, ticks)) return 'its samples are at other times';
    if (stored.hashes?.length !== (hashes && ticks.length)) return hashes ? 'it lacks hashes' : 'it has hashes';
    const extra = [...stored.tracks.keys()].find((name) => !this.recording.tracks.has(name));
    if (extra !== undefined) return `it has ${extra}, which is no longer tracked`;
    const lacking = this.tracks.find(({ name, quantity }) => {
      const samples = stored.tracks.get(name);
      return samples?.length !== ticks.length || !samples.every((sample) => fits(quantity, sample));
    });
    return lacking === undefined ? null : `it lacks samples of ${lacking.name}`;
  }
}
