import { cross, subtract } from '../../base/math/in-place-vectors';
import { Vec3 } from '../../base/math/vec3';
import type { SolverBody } from './solver-body';

/** A row's hold on one body. */
class RowEnd {
  inverseMass = 0;
  speed = 0;
  readonly #lever = new Vec3();
  /** The spin that a unit of impulse gives. */
  readonly #turn = new Vec3();

  constructor(
    private readonly row: ConstraintRow,
    private readonly sign: 1 | -1,
    public body: SolverBody,
  ) {}

  attach(point: Vec3): void {
    const { body } = this;
    const lever = cross(subtract(point, body.center, this.#lever), this.row.direction, this.#lever);
    const turn = body.spinFrom(lever, this.#turn);
    this.inverseMass = body.inverseMass + turn.x * lever.x + turn.y * lever.y + turn.z * lever.z;
  }

  measure(): void {
    const { velocity: v, spin } = this.body;
    const { x, y, z } = this.row.direction;
    const lever = this.#lever;
    this.speed = v.x * x + v.y * y + v.z * z + spin.x * lever.x + spin.y * lever.y + spin.z * lever.z;
  }

  push(): void {
    const { velocity, spin, inverseMass } = this.body;
    const { direction, wanted, impulse } = this.row;
    const change = this.sign * (wanted - impulse);
    velocity.x += direction.x * change * inverseMass;
    velocity.y += direction.y * change * inverseMass;
    velocity.z += direction.z * change * inverseMass;
    spin.x += this.#turn.x * change;
    spin.y += this.#turn.y * change;
    spin.z += this.#turn.z * change;
  }
}

/** One direction in which a wheel pushes the chassis, and the ground the other way. */
export class ConstraintRow {
  readonly direction = new Vec3();
  /** Over this step, so far. */
  impulse = 0;
  /** The speed that a unit of impulse makes. */
  inverseMass = 0;
  /** Of the chassis over the ground, as last measured. */
  speed = 0;
  /** What the row's solver would like the impulse to be. */
  wanted = 0;
  readonly #chassis: RowEnd;
  readonly #ground: RowEnd;

  constructor(chassis: SolverBody) {
    this.#chassis = new RowEnd(this, 1, chassis);
    this.#ground = new RowEnd(this, -1, chassis);
  }

  /** Call it once the direction is set. */
  attach(ground: SolverBody, point: Vec3): void {
    this.#ground.body = ground;
    this.#chassis.attach(point);
    this.#ground.attach(point);
    this.inverseMass = this.#chassis.inverseMass + this.#ground.inverseMass;
    this.impulse = 0;
    this.measure();
  }

  measure(): void {
    this.#chassis.measure();
    this.#ground.measure();
    this.speed = this.#chassis.speed - this.#ground.speed;
  }

  /** Makes the impulse the wanted one. */
  push(movesGround = true): void {
    this.#chassis.push();
    if (movesGround && this.#ground.body.inverseMass > 0) this.#ground.push();
    this.impulse = this.wanted;
  }
}
