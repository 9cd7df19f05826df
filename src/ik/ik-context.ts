import type { SkeletonPose } from '../model/skeleton-pose';
import { CorrectedPose } from './corrected-pose';
import { EntityState, type PoseEntity } from './entity';
import type { GroundCallback } from './ground';
import { IkControls } from './ik-controls';

const NO_ENTITY: PoseEntity = Object.freeze({});
const AT_THE_ORIGIN = new EntityState();
const ONLY_CHECKED = new EntityState();

/** What all of one instance's procedural steps share: its pose, its surroundings and its clock. */
export class IkContext {
  readonly edits: CorrectedPose;
  readonly controls: IkControls;
  /** The entity as it is in this tick. */
  placement = AT_THE_ORIGIN;
  entity = NO_ENTITY;
  ground: GroundCallback | null = null;
  seconds = 0;
  deltaSeconds = 0;
  /** Counts ticks, so that a step can tell that it has been skipped. */
  tick = 0;

  constructor(
    readonly pose: SkeletonPose,
    /** The sign of z toward which the model faces. */
    readonly facing: 1 | -1,
  ) {
    this.edits = new CorrectedPose(pose);
    this.controls = new IkControls(pose);
  }

  setEntity(entity: PoseEntity): void {
    ONLY_CHECKED.read(entity);
    if (this.placement === AT_THE_ORIGIN) this.placement = new EntityState();
    this.entity = entity;
  }

  /** The entity is read only now, so that a module before IK may still move it. */
  beginEdits(): void {
    if (this.entity !== NO_ENTITY) this.placement.read(this.entity);
    this.edits.begin();
  }

  advance(deltaSeconds: number): void {
    this.deltaSeconds = deltaSeconds;
    this.seconds += deltaSeconds;
    this.tick++;
  }
}
