import type { EngineOptions } from '../../../binding/choose-engine';
import { requireAddon } from '../../../binding/load';
import { checkBoolean, checkFunction } from '../../base/checks';
import { checkKeys } from '../../base/choices';
import type { AuthoredBody } from '../../model/dynamics/authored-physics';
import type { Model } from '../../model/model';
import type { PoseBuffer } from '../../model/pose-buffer';
import type { Bone } from '../../model/skeleton';
import { collidesWithNothing } from '../../ragdoll/authored/counterweights';
import type { SkeletonRagdoll } from '../../ragdoll/skeleton-ragdoll';
import { evenTimes } from '../../runtime/keys/curves';
import { sampledDuration } from '../../runtime/keys/sample-clip';
import { ModelInstance } from '../../runtime/model-instance';

export interface MotionBakeOptions extends EngineOptions {
  /** Whether there is a floor at y = 0. By default there is, unless the model has colliding bodies below it. */
  readonly ground?: boolean;
  /** Called after each second of the clip, with counts of frames. */
  readonly onProgress?: (done: number, count: number) => void;
}

const FRAME_RATE = 30;
const GROUND_FRICTION = 0.5;
/** The first frame is held until what hangs has come to rest, or for this long. */
const MAX_SETTLING_FRAMES = 2 * FRAME_RATE;

function simulatedBodies(model: Model): AuthoredBody[] {
  return model.getPhysics()?.bodies.filter(({ mode }) => mode !== 'kinematic') ?? [];
}

function clearsGround(body: AuthoredBody): boolean {
  return body.frame.position.y >= 0 || collidesWithNothing(body);
}

/** One of a model's clips, played once from start to end with the model's own bodies. */
export class ClipSimulation {
  /** Of its frames, in seconds. */
  readonly times: Float32Array;
  readonly #duration: number;
  readonly #instance: ModelInstance;
  readonly #ragdoll: SkeletonRagdoll | null = null;
  readonly #onProgress: MotionBakeOptions['onProgress'];
  #frame = 0;

  constructor(model: Model, clip: string, options: MotionBakeOptions) {
    const duration = sampledDuration(model, clip);
    const { engine, simd, ground, onProgress } = checkKeys(options, 'options', [
      'engine',
      'simd',
      'ground',
      'onProgress',
    ]);
    const simulated = simulatedBodies(model);
    const hasGround = checkBoolean(ground ?? simulated.every(clearsGround), 'ground');
    this.#onProgress = onProgress === undefined ? undefined : checkFunction(onProgress, 'onProgress');
    this.#duration = duration;
    this.times = evenTimes(duration);
    this.#instance = new ModelInstance(model);
    this.#instance.getPosing().play(clip);
    if (simulated.length === 0) return;
    requireAddon();
    this.#ragdoll = this.#instance.requirePhysics(null, { engine, simd });
    // A step late, a fast leg would be through its skirt.
    this.#ragdoll.frames.interpolates = false;
    if (hasGround) this.#ragdoll.addGroundPlane(0, GROUND_FRICTION);
  }

  /** Those that a body moves, whether or not the clip ever lets it. */
  simulatedBones(): Bone[] {
    return this.#ragdoll?.drivenBones().map(({ bone }) => bone) ?? [];
  }

  /** The pose holds until the next call. */
  nextFrame(): PoseBuffer {
    const frame = this.#frame++;
    const ragdoll = this.#ragdoll;
    // `times` is too coarse, in a long clip, to land on the frame of a switch.
    const isLast = frame === this.times.length - 1;
    this.#instance.getPosing().seek(isLast ? this.#duration : frame / FRAME_RATE);
    this.#step();
    for (let held = 0; frame === 0 && held < MAX_SETTLING_FRAMES && ragdoll?.sleeping() === false; held++) this.#step();
    if (isLast || this.#frame % FRAME_RATE === 0) this.#onProgress?.(this.#frame, this.times.length);
    return this.#instance.getSkeleton();
  }

  close(): void {
    this.#instance.disablePhysics();
  }

  #step(): void {
    this.#instance.evaluatePhysicsFrame(1, 1 / FRAME_RATE);
  }
}
