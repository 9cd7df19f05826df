import type { EngineOptions } from '../../../binding/choose-engine';
import { Random } from '../../base/random';
import { Shove } from '../blow/shove';
import { gateLimits, rejectionOf } from '../measure/gate';
import { type LandingJudge, landingJudge } from '../measure/landing';
import { landingOf, signatureOf } from '../measure/resting-pose';
import { type GateLimits, MAX_SEED, type TakeRecipe } from '../recipe';
import { hasMet } from '../scenery/features';
import type { Stage } from '../scenery/stage';
import { draw, drawWhole, endsOf, pick } from '../spans';
import type { Take } from '../take';
import { Fall } from './fall';
import type { Figure } from './figure';
import { heldMorphs } from './held-morphs';
import { Releaser, startAt } from './release';
import { Spares } from './spares';
import { setStepRate } from './step-rate';
import type { Errand } from './wave';

/** A take's random numbers. Each list of keys gives a stream of its own, so one choice never shifts another. */
export type Dice = (...stream: number[]) => Random;

const STREAMS = { start: 0, style: 1, scenery: 2, blow: 3 } as const;

const MOST_BLOWS = 8;
const MOST_TRIES = 3;

interface Attempt {
  readonly take: Omit<Take, 'name' | 'number'>;
  /** At most 1 for one that needs no other blow. */
  readonly fault: number;
}

const hasPassed = ({ take }: Attempt): boolean => take.report.rejection === null;

/** Simulates the falls that a take needs. */
export class Attempts {
  readonly #releaser: Releaser;
  readonly #spares: Spares;
  readonly #judge: LandingJudge;
  readonly #limits: GateLimits;

  constructor(
    private readonly figure: Figure,
    private readonly recipe: TakeRecipe,
    private readonly stage: Stage,
    engine: EngineOptions,
  ) {
    this.#releaser = new Releaser(figure, engine);
    this.#spares = new Spares(this.#releaser);
    this.#limits = gateLimits(recipe.gate, figure.profile.height);
    this.#checkNames();
    this.#judge = landingJudge(figure.model, figure.profile);
  }

  /** A fall that ends propped up, or short of its scenery, gets another blow, and the best is kept. */
  *best(dice: Dice): Errand<Attempt['take']> {
    let kept = yield* this.#throughGate(dice, 0);
    let { attempts } = kept.take.report;
    for (let failures = 1; failures < MOST_BLOWS && hasPassed(kept) && kept.fault > 1; failures++) {
      const next = yield* this.#throughGate(dice, failures);
      attempts += next.take.report.attempts;
      if (hasPassed(next) && next.fault < kept.fault) kept = next;
    }
    return { ...kept.take, report: { ...kept.take.report, attempts } };
  }

  /** A fall that fails the gate is tried again with finer steps. */
  *#throughGate(dice: Dice, failures: number): Errand<Attempt> {
    for (let tries = 1; ; tries++) {
      const attempt = yield* this.#attempt(dice, failures, tries);
      if (hasPassed(attempt) || tries === MOST_TRIES) return attempt;
    }
  }

  *#attempt(dice: Dice, failures: number, tries: number): Errand<Attempt> {
    const { figure, recipe, stage } = this;
    const [startDice, styleDice] = [dice(STREAMS.start), dice(STREAMS.style)];
    const { clip, at } = pick(recipe.starts, startDice);
    const start = startAt(figure.model, clip, at === undefined ? at : draw(at, startDice));
    const style = pick(recipe.styles, styleDice);

    const [hasMuscles, sampleRate] = [style !== 'limp', recipe.record.sensors?.rate ?? 0];
    const released = this.#spares.borrow(start, typeof at !== 'object' && !hasMuscles && sampleRate === 0);
    const { world, rig, pose, recorder } = released;
    try {
      setStepRate(released, { hasMuscles, sampleRate, refinement: 2 ** (tries - 1) });
      const shove = new Shove(released, figure, recipe.blow, dice(STREAMS.blow, failures), failures);
      const sceneryDice = dice(STREAMS.scenery);
      const stance = { bodies: rig.bodies, height: figure.profile.height, way: shove.way() };
      const scenery = stage.choose(pick(recipe.sceneries, sceneryDice), stance, sceneryDice);
      const feature = stage.build(scenery, world);
      const { record } = recipe;
      const styleSeed = drawWhole([0, MAX_SEED], styleDice);
      const longestSeconds = this.#limits.seconds;
      const fall = new Fall(released, { figure, feature, shove, style, styleSeed, record, longestSeconds });
      yield fall;

      const { secondsToRest } = fall.settling;
      const quality = fall.quality();
      const { isLying, fault } = this.#judge(released, scenery.type);
      const metScenery = hasMet(scenery, rig.bodies, fall.hasTouchedFeature);
      const report = {
        engine: world.engine(),
        start,
        blow: shove.report(),
        style,
        scenery,
        attempts: tries,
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
      const keys = recorder.keyframes(recipe.record.poses ? 1 : undefined);
      return {
        take: { ...keys, morphChannels: heldMorphs(figure.model, pose), report, data: fall.log.finish() },
        fault: metScenery ? fault : Infinity,
      };
    } finally {
      this.#spares.giveBack(released);
    }
  }

  /** Now, and not when some take happens to draw one. */
  #checkNames(): void {
    const { figure, recipe, stage } = this;
    const [start] = recipe.starts.map(({ clip, at }) => startAt(figure.model, clip, at && endsOf(at)[1]));
    const parts = [...(recipe.blow.parts ?? []), ...(recipe.record.sensors?.parts ?? [])];
    const meshes = recipe.sceneries.filter(({ type }) => type === 'mesh');
    if (parts.length + meshes.length === 0) return;
    const { world, rig } = this.#releaser.release(start);
    try {
      for (const part of parts) rig.parts.resolve(part);
      const stance = { bodies: rig.bodies, height: figure.profile.height, way: figure.forward };
      for (const mesh of meshes) stage.choose(mesh, stance, new Random());
    } finally {
      world.close();
    }
  }
}
