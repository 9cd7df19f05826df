import { checkFunction, checkNumber } from '../base/checks';
import { TumbleboneError } from '../base/errors';
import { AnchorModule } from './anchor-module';
import type { ModelInstance } from './model-instance';
import { IkModule, RagdollModule, SkeletonApplyModule } from './slot-modules';
import { type TickModule, TickPipeline } from './tick-pipeline';

/** What happens to an instance in each frame: apply, IK, physics, anchors, and the caller's modules between them. */
export class ModelTickLoop {
  static readonly SLOT_APPLY = 'kasuga:apply';
  static readonly SLOT_IK = 'kasuga:ik';
  static readonly SLOT_PHYSICS = 'kasuga:physics';
  static readonly SLOT_ANCHOR = 'kasuga:anchor';

  /** @internal */
  readonly anchors = new AnchorModule();
  readonly #pipeline = new TickPipeline(SHARED_SLOTS);
  #isTicking = false;

  /** @internal */
  constructor(private readonly instance: ModelInstance) {
    this.#pipeline.addLast(ModelTickLoop.SLOT_ANCHOR, this.anchors);
  }

  getPipeline(): TickPipeline {
    return this.#pipeline;
  }

  addPreIk(name: string, module: TickModule): void {
    this.#pipeline.addBefore(ModelTickLoop.SLOT_IK, name, module);
  }

  addPostIk(name: string, module: TickModule): void {
    this.#pipeline.addBefore(ModelTickLoop.SLOT_PHYSICS, name, module);
  }

  addPostPhysics(name: string, module: TickModule): void {
    this.#pipeline.addBefore(ModelTickLoop.SLOT_ANCHOR, name, module);
  }

  /** Null if there is no module of that name, or it is of another class. */
  module<Module extends TickModule>(name: string, type: abstract new (...args: never[]) => Module): Module | null {
    const found = this.#pipeline.get(name);
    return found instanceof checkFunction(type, 'type') ? found : null;
  }

  tick(deltaSeconds: number): void {
    checkNumber(deltaSeconds, 'deltaSeconds', 0);
    if (this.#isTicking) throw new TumbleboneError('INVALID_STATE', 'A tick module cannot tick its own instance');
    const skeleton = this.instance.getSkeleton();
    this.#isTicking = skeleton.isEvaluating = true;
    try {
      skeleton.activeIkRig()?.beginTick(deltaSeconds);
      this.#pipeline.run(this.instance, deltaSeconds);
    } finally {
      this.#isTicking = skeleton.isEvaluating = false;
    }
  }
}

/** These hold no state, and a crowd that shares them stays in the cache. */
const SHARED_SLOTS = [
  { name: ModelTickLoop.SLOT_APPLY, module: new SkeletonApplyModule() },
  { name: ModelTickLoop.SLOT_IK, module: new IkModule() },
  { name: ModelTickLoop.SLOT_PHYSICS, module: new RagdollModule() },
];
