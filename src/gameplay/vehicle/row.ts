import { Vec3 } from '../../base/vec3';
import type { SolverBody } from './solver-body';
import { addScaled, copy, cross } from './vectors';

/** One direction in which a wheel pushes the chassis, and the ground the other way. */
export class Row {
  readonly direction = new Vec3();
  /** Over this step, so far. */
  impulse = 0;
  /** The speed that a unit of impulse makes. */
  inverseMass = 0;
  /** Of the chassis over the ground, as last measured. */
  speed = 0;
  /** What the row's solver would like the impulse to be. */
  wanted = 0;
  #ground: SolverBody;
  readonly #lever = new Vec3();
  readonly #turn = new Vec3();
  readonly #groundLever = new Vec3();
  readonly #groundTurn = new Vec3();

  constructor(private readonly chassis: SolverBody) {
    this.#ground = chassis;
  }

  /** Call it once the direction is set. */
  attach(ground: SolverBody, point: Vec3): void {
    const { chassis, direction } = this;
    const lever = cross(this.#lever, addScaled(copy(this.#lever, point), chassis.center, -1), direction);
    const other = cross(this.#groundLever, addScaled(copy(this.#groundLever, point), ground.center, -1), direction);
    this.#ground = ground;
    this.impulse = 0;
    this.inverseMass =
      chassis.inverseMass +
      chassis.spinFrom(lever, this.#turn).dot(lever) +
      ground.inverseMass +
      ground.spinFrom(other, this.#groundTurn).dot(other);
    this.measure();
  }

  measure(): void {
    const { chassis, direction } = this;
    const ground = this.#ground;
    this.speed =
      chassis.velocity.dot(direction) +
      chassis.spin.dot(this.#lever) -
      ground.velocity.dot(direction) -
      ground.spin.dot(this.#groundLever);
  }

  /** Makes the impulse the wanted one. */
  push(movesGround = true): void {
    const { chassis, direction } = this;
    const ground = this.#ground;
    const change = this.wanted - this.impulse;
    this.impulse = this.wanted;
    addScaled(chassis.velocity, direction, change * chassis.inverseMass);
    addScaled(chassis.spin, this.#turn, change);
    if (!movesGround || ground.inverseMass === 0) return;
    addScaled(ground.velocity, direction, -change * ground.inverseMass);
    addScaled(ground.spin, this.#groundTurn, -change);
  }
}
