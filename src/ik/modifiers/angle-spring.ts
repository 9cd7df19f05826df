import { add, copy, mix, subtract } from '../../base/math/in-place-vectors';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import { toEuler } from '../math/euler';
import { SpringClock, STEP_TICKS } from '../springs/spring-clock';
import type { ModifierPose, PoseModifier } from './modifier-pose';

class SpringState {
  readonly clock = new SpringClock();
  readonly angles = new Vec3();
  /** In a step. */
  readonly movement = new Vec3();
  readonly lastGoal = new Vec3();
}

const startChase = (): SpringState => new SpringState();
const goal = new Vec3();
const pull = new Vec3();
const shown = new Vec3();
const rotation = new Quat();

/** A bone's Euler angles chase those of its own pose. */
export class AngleSpring implements PoseModifier {
  constructor(
    private readonly bone: string,
    private readonly stiffness: number,
    private readonly damping: number,
  ) {}

  apply(pose: ModifierPose): void {
    const bone = pose.skeleton.bone(this.bone);
    if (bone === null) return;
    const chase = pose.state(startChase, this);
    const { clock, angles, movement, lastGoal } = chase;
    if (!pose.isContinuous) {
      clock.restart();
      copy(pose.angles(bone, angles), lastGoal);
      movement.set(0, 0, 0);
      return;
    }
    // Angles near the last ones, so that a bone that turns past half a turn is not chased the long way round.
    toEuler(pose.rotation(bone, rotation), lastGoal, goal);
    clock.beginFrame(pose.context);
    while (clock.nextStep()) add(angles, this.#nextMovement(chase, movement), angles);
    const { x, y, z } = this.#nextMovement(chase, shown);
    add(angles, shown.set(x * clock.fraction, y * clock.fraction, z * clock.fraction), shown);
    copy(goal, lastGoal);
    pose.setAngles(bone, shown);
  }

  #nextMovement({ clock, angles, movement, lastGoal }: SpringState, out: Vec3): Vec3 {
    const { x, y, z } = subtract(mix(lastGoal, goal, clock, pull), angles, pull);
    const gain = this.stiffness * STEP_TICKS * STEP_TICKS;
    const kept = 1 - this.damping * STEP_TICKS;
    return out.set((movement.x + gain * x) * kept, (movement.y + gain * y) * kept, (movement.z + gain * z) * kept);
  }
}
