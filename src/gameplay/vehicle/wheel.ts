import { Frame } from '../../base/math/frame';
import { addScaled, cross, normalize } from '../../base/math/in-place-vectors';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import { ConstraintRow } from './constraint-row';
import type { SolverBody } from './solver-body';
import type { VehicleSettings } from './tuning';

/** What a wheel takes from one step to the next. */
export class WheelState {
  /** The id of what it stands on, or 0 in the air. */
  groundId = 0;
  /** How far the hub is below the top of its travel. */
  extension = 0;
  /** In rad/s, and positive when it rolls forward. */
  spin = 0;
  angle = 0;
  load = 0;
  /** The speed away from the ground that the last step was solved for, and by how much the one before it was off. */
  expectedSpeed = 0;
  speedError = 0;
  forceAlong = 0;
  forceAcross = 0;
  /** How far the tread of a wheel that hardly rolls has been dragged from where it took hold. */
  stretchAlong = 0;
  stretchAcross = 0;
  slipRatio = 0;
  /** The tangent of the slip angle. */
  sideSlip = 0;
}

/** A wheel's state, and what one step works out about it. Points are measured from the world's origin. */
export class Wheel {
  readonly state = new WheelState();
  readonly isFront: boolean;
  /** -1 on the left, and 1 on the right. */
  readonly side: number;
  /** In the chassis's frame. */
  readonly steering = new Quat();
  /** The hub at the top of its travel. */
  readonly mount = new Vec3();
  /** Steered, but not spun. */
  readonly castStart = new Frame();
  readonly axle = new Vec3();
  readonly point = new Vec3();
  readonly normal: ConstraintRow;
  readonly along: ConstraintRow;
  readonly across: ConstraintRow;
  ground: SolverBody | null = null;
  /** What the cast found, which is negative past the bump stop. */
  reach = 0;
  /** The cosine between the normal and the strut. */
  lean = 1;
  friction = 0;
  inertia = 0;
  driveTorque = 0;
  brakeTorque = 0;

  constructor(index: number, chassis: SolverBody) {
    this.isFront = index < 2;
    this.side = index % 2 === 0 ? -1 : 1;
    this.normal = new ConstraintRow(chassis);
    this.along = new ConstraintRow(chassis);
    this.across = new ConstraintRow(chassis);
  }

  localMount({ track, wheelHeight, wheelbase }: VehicleSettings, out: Vec3): Vec3 {
    return out.set((this.side * track) / 2, wheelHeight, (this.isFront ? -wheelbase : wheelbase) / 2);
  }

  /** Turns the inner wheel further, so that all four roll about one point. */
  steer({ steeringLock, track, wheelbase }: VehicleSettings, { steer }: { readonly steer: number }): Quat {
    const angle = this.isFront ? steer * steeringLock : 0;
    // The sine by its series, because platforms round Math.sin differently. Up to 60° it is within 1e-9.
    let right = angle;
    for (let power = 11; power > 1; power -= 2) right = angle - (right * angle * angle) / (power * (power - 1));
    const ahead = Math.sqrt(1 - right * right) - (this.side * right * track) / (2 * wheelbase);
    const { steering } = this;
    steering.y = -right;
    steering.w = Math.sqrt(right * right + ahead * ahead) + ahead;
    return steering.normalize(steering);
  }

  place(tuning: VehicleSettings, chassis: SolverBody): void {
    addScaled(chassis.rotation.rotate(this.localMount(tuning, this.mount), this.mount), chassis.position, 1);
    chassis.rotation.multiply(this.steering, this.castStart.rotation).rotate(this.axle.set(1, 0, 0), this.axle);
  }

  /** On the chassis. */
  force(out: Vec3): Vec3 {
    const { load, forceAlong, forceAcross } = this.state;
    const n = this.normal.direction;
    const a = this.along.direction;
    const b = this.across.direction;
    out.x = load * n.x + forceAlong * a.x + forceAcross * b.x;
    out.y = load * n.y + forceAlong * a.y + forceAcross * b.y;
    out.z = load * n.z + forceAlong * a.z + forceAcross * b.z;
    return out;
  }

  /** Sets up the rows, once a cast has found the normal. */
  standOn(ground: SolverBody, up: Vec3, { wheelRadius }: VehicleSettings): void {
    const { normal, along, across, point } = this;
    normalize(cross(normal.direction, this.axle, along.direction));
    cross(along.direction, normal.direction, across.direction);
    // The middle of the tread: the cast's own point jumps from rim to rim as the car rocks.
    const { mount, reach } = this;
    cross(along.direction, this.axle, point);
    point.x = mount.x - reach * up.x + wheelRadius * point.x;
    point.y = mount.y - reach * up.y + wheelRadius * point.y;
    point.z = mount.z - reach * up.z + wheelRadius * point.z;
    this.ground = ground;
    normal.attach(ground, point);
    along.attach(ground, point);
    across.attach(ground, point);
  }
}
