import { checkFunction, checkNumber } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import type { ModelInstance } from '../model-instance';
import { AnchorModule } from './anchor-module';
import { IkModule, RagdollModule, SkeletonApplyModule } from './slot-modules';
import { type PipelineEntry, type TickModule, TickPipeline } from './tick-pipeline';

/** What happens to an instance in each frame: apply, IK, physics, anchors, and the caller's modules between them. */
export class ModelTickLoop {
  static readonly SLOT_APPLY = 'kasuga:apply';
  static readonly SLOT_IK = 'kasuga:ik';
  static readonly SLOT_PHYSICS = 'kasuga:physics';
  static readonly SLOT_ANCHOR = 'kasuga:anchor';

  /** @internal */
  readonly anchors = new AnchorModule();
  readonly #pipeline = new TickPipeline(SHARED_SLOTS);
  /** The modules of the tick that is under way. */
  #running: readonly PipelineEntry[] | null = null;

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
    const entries = this.#begin();
    try {
      this.instance.getSkeleton().activeIkRig()?.beginTick(deltaSeconds);
      this.#run(entries, 0, entries.length, deltaSeconds);
    } finally {
      this.#end();
    }
  }

  /**
   * Runs a tick up to its physics slot, and leaves the rest for `finishTick`. Returns false if the pipeline has no
   * such slot. Then, and if it throws, the tick is over.
   * @internal
   */
  tickToPhysics(deltaSeconds: number): boolean {
    const entries = this.#begin();
    const slot = entries.findIndex(isPhysicsSlot);
    let isWaiting = false;
    try {
      this.instance.getSkeleton().activeIkRig()?.beginTick(deltaSeconds);
      this.#run(entries, 0, slot < 0 ? entries.length : slot, deltaSeconds);
      isWaiting = slot >= 0;
      return isWaiting;
    } finally {
      if (!isWaiting) this.#end();
    }
  }

  /** @internal */
  finishTick(deltaSeconds: number): void {
    const entries = this.#running as readonly PipelineEntry[];
    try {
      this.#run(entries, entries.findIndex(isPhysicsSlot), entries.length, deltaSeconds);
    } finally {
      this.#end();
    }
  }

  #begin(): readonly PipelineEntry[] {
    if (this.#running !== null) {
      throw new TumbleboneError('INVALID_STATE', 'A tick module cannot tick its own instance');
    }
    this.#running = this.#pipeline.entries();
    this.instance.getSkeleton().isEvaluating = true;
    return this.#running;
  }

  #run(entries: readonly PipelineEntry[], start: number, end: number, deltaSeconds: number): void {
    for (let i = start; i < end; i++) entries[i].module.tick(this.instance, deltaSeconds);
  }

  #end(): void {
    this.#running = null;
    this.instance.getSkeleton().isEvaluating = false;
  }
}

function isPhysicsSlot({ module }: PipelineEntry): boolean {
  return module instanceof RagdollModule;
}

/** These hold no state, and a crowd that shares them stays in the cache. */
const SHARED_SLOTS = [
  { name: ModelTickLoop.SLOT_APPLY, module: new SkeletonApplyModule() },
  { name: ModelTickLoop.SLOT_IK, module: new IkModule() },
  { name: ModelTickLoop.SLOT_PHYSICS, module: new RagdollModule() },
];
