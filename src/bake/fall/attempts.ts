import type { EngineOptions } from '../../../binding/choose-engine';
import type { Vec3 } from '../../base/math/vec3';
import { Random } from '../../base/random';
import { Shove } from '../blow/shove';
import { gateLimits, rejectionOf } from '../measure/gate';
import { type LandingJudge, landingJudge } from '../measure/landing';
import { landingOf, signatureOf } from '../measure/resting-pose';
import { draw, drawInteger, endsOf, pick } from '../ranges';
import { type GateLimits, MAX_SEED, type TakeRecipe } from '../recipe';
import type { Stance } from '../scenery/features';
import { hasMet } from '../scenery/features';
import type { SceneryBuilder } from '../scenery/scenery-builder';
import type { Take, TakeReport } from '../take';
import { Fall } from './fall';
import type { Figure } from './figure';
import { heldMorphs } from './held-morphs';
import { RagdollPool } from './ragdoll-pool';
import type { ReleasedRagdoll } from './release';
import { Releaser, startAt } from './release';
import { setStepRate } from './step-rate';
import type { FallTask } from './wave';

/** A take's random numbers. Each list of keys gives a stream of its own, so one choice never shifts another. */
export type RandomStreams = (...stream: number[]) => Random;

const STREAMS = { start: 0, style: 1, scenery: 2, blow: 3 } as const;

const MAX_BLOWS = 8;
const MAX_TRIES = 3;

interface Attempt {
  readonly take: Omit<Take, 'name' | 'number'>;
  /** At most 1 for one that needs no other blow. */
  readonly penalty: number;
}

type Conditions = Pick<TakeReport, 'start' | 'blow' | 'style' | 'scenery' | 'attempts'>;

const hasPassed = ({ take }: Attempt): boolean => take.report.rejection === null;

/** Simulates the falls that a take needs. */
export class Attempts {
  readonly #releaser: Releaser;
  readonly #pool: RagdollPool;
  readonly #judge: LandingJudge;
  readonly #limits: GateLimits;

  constructor(
    private readonly figure: Figure,
    private readonly recipe: TakeRecipe,
    private readonly sceneryBuilder: SceneryBuilder,
    engine: EngineOptions,
  ) {
    this.#releaser = new Releaser(figure, engine);
    this.#pool = new RagdollPool(this.#releaser);
    this.#limits = gateLimits(recipe.gate, figure.profile.height);
    this.#checkNames();
    this.#judge = landingJudge(figure.model, figure.profile);
  }

  /** A fall that ends propped up, or short of its scenery, gets another blow, and the best is kept. */
  *best(streams: RandomStreams): FallTask<Attempt['take']> {
    let kept = yield* this.#throughGate(streams, 0);
    let { attempts } = kept.take.report;
    for (let failures = 1; failures < MAX_BLOWS && hasPassed(kept) && kept.penalty > 1; failures++) {
      const next = yield* this.#throughGate(streams, failures);
      attempts += next.take.report.attempts;
      if (hasPassed(next) && next.penalty < kept.penalty) kept = next;
    }
    return { ...kept.take, report: { ...kept.take.report, attempts } };
  }

  /** A fall that fails the gate is tried again with finer steps. */
  *#throughGate(streams: RandomStreams, failures: number): FallTask<Attempt> {
    for (let tries = 1; ; tries++) {
      const attempt = yield* this.#attempt(streams, failures, tries);
      if (hasPassed(attempt) || tries === MAX_TRIES) return attempt;
    }
  }

  *#attempt(streams: RandomStreams, failures: number, tries: number): FallTask<Attempt> {
    const { figure, recipe, sceneryBuilder } = this;
    const { record } = recipe;
    const startRandom = streams(STREAMS.start);
    const styleRandom = streams(STREAMS.style);
    const sceneryRandom = streams(STREAMS.scenery);

    const { clip, at } = pick(recipe.starts, startRandom);
    const start = startAt(figure.model, clip, at === undefined ? at : draw(at, startRandom));
    const style = pick(recipe.styles, styleRandom);
    const styleSeed = drawInteger([0, MAX_SEED], styleRandom);
    const hasMuscles = style !== 'limp';
    const sampleRate = record.sensors?.rate ?? 0;
    const isReusable = typeof at !== 'object' && !hasMuscles && sampleRate === 0;

    const released = this.#pool.borrow(start, isReusable);
    try {
      setStepRate(released, { hasMuscles, sampleRate, refinement: 2 ** (tries - 1) });
      const shove = new Shove(released, figure, recipe.blow, streams(STREAMS.blow, failures), failures);
      const stance = this.#stanceOf(released, shove.travelDirection());
      const scenery = sceneryBuilder.choose(pick(recipe.sceneries, sceneryRandom), stance, sceneryRandom);
      const feature = sceneryBuilder.build(scenery, released.world);
      const maxSeconds = this.#limits.seconds;
      const fall = new Fall(released, { figure, feature, shove, style, styleSeed, record, maxSeconds });
      yield fall;
      return this.#assess(fall, { start, blow: shove.report(), style, scenery, attempts: tries });
    } finally {
      this.#pool.giveBack(released);
    }
  }

  /** Judges a fall that is over, and makes a take of it. */
  #assess(fall: Fall, conditions: Conditions): Attempt {
    const { figure } = this;
    const { world, rig, pose, recorder } = fall.released;
    const { secondsToRest } = fall.settling;
    const quality = fall.quality();
    const { isLying, penalty } = this.#judge(fall.released, conditions.scenery.type);
    const metScenery = hasMet(conditions.scenery, rig.bodies, fall.hasTouchedFeature);
    const report = {
      engine: world.engine(),
      ...conditions,
      hertz: world.simulationHertz(),
      secondsToRest,
      landing: landingOf(figure, rig.bodies),
      lying: isLying,
      metScenery,
      impacts: fall.impacts,
      quality,
      rejection: rejectionOf(quality, secondsToRest !== null, this.#limits),
      signature: signatureOf(figure, rig.bodies),
    };
    const keys = recorder.keyframes(this.recipe.record.poses ? 1 : undefined);
    return {
      take: { ...keys, morphChannels: heldMorphs(figure.model, pose), report, data: fall.log.finish() },
      penalty: metScenery ? penalty : Infinity,
    };
  }

  #stanceOf({ rig }: ReleasedRagdoll, travelDirection: Vec3): Stance {
    return { bodies: rig.bodies, height: this.figure.profile.height, travelDirection };
  }

  /** So that an unknown clip, part or mesh throws now, and not when some take happens to draw it. */
  #checkNames(): void {
    const { figure, recipe, sceneryBuilder } = this;
    const [start] = recipe.starts.map(({ clip, at }) => startAt(figure.model, clip, at && endsOf(at)[1]));
    const parts = [...(recipe.blow.parts ?? []), ...(recipe.record.sensors?.parts ?? [])];
    const meshes = recipe.sceneries.filter(({ type }) => type === 'mesh');
    if (parts.length + meshes.length === 0) return;
    const released = this.#releaser.release(start);
    try {
      for (const part of parts) released.rig.parts.resolve(part);
      const stance = this.#stanceOf(released, figure.forward);
      for (const mesh of meshes) sceneryBuilder.choose(mesh, stance, new Random());
    } finally {
      released.world.close();
    }
  }
}
