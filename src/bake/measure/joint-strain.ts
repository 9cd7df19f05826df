import { STATE_POSITION, STATE_ROTATION } from '../../../binding/addon';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { PhysicsJoint } from '../../physics/joints/physics-joint';
import type { BodyLink, NativeWorld } from '../../physics/world/native-world';

/** A joint's row has, for each end, where its body's state is, its anchor and its axes; and then its three limits. */
const [END_SIZE, ANCHOR, AXES] = [8, 1, 4];
const SWING = 16;
const LOWER = 17;
const UPPER = 18;
const ROW_SIZE = 19;

const rotationA = new Quat();
const rotationB = new Quat();
const axes = new Quat();
const anchorA = new Vec3();
const anchorB = new Vec3();

function rowOf({ bodyA, bodyB, definition }: PhysicsJoint): number[] {
  const { localFrameA, localFrameB, tuning, type } = definition;
  const links = [bodyA?.link, bodyB?.link] as BodyLink[];
  const ends = [localFrameA, localFrameB].flatMap(({ position, rotation }, side) => [
    links[side].offset,
    ...position.toArray(),
    ...rotation.toArray(),
  ]);
  const { enabled, lower, upper } = tuning.limit;
  return [...ends, type === 'hinge' ? 0 : tuning.cone.x, ...(enabled ? [lower, upper] : [-Math.PI, Math.PI])];
}

function placeEnd(rows: Float64Array, at: number, states: Float32Array, anchor: Vec3, rotation: Quat): void {
  const state = rows[at] | 0;
  Quat.fromArray(states, state + STATE_ROTATION, rotation);
  rotation.rotate(anchor.set(rows[at + ANCHOR], rows[at + ANCHOR + 1], rows[at + ANCHOR + 2]), anchor);
  anchor.x += states[state + STATE_POSITION];
  anchor.y += states[state + STATE_POSITION + 1];
  anchor.z += states[state + STATE_POSITION + 2];
  rotation.multiply(axes.set(rows[at + AXES], rows[at + AXES + 1], rows[at + AXES + 2], rows[at + AXES + 3]), rotation);
}

/** The worst that a profile's joints have been seen to give. It runs in every frame, and so reads only flat arrays. */
export class JointStrain {
  /** In metres. */
  gap = 0;
  /** In radians. A hinge that bends off its axis counts too. */
  violation = 0;
  readonly #rows: Float64Array;

  constructor(
    joints: readonly PhysicsJoint[],
    private readonly world: NativeWorld,
  ) {
    this.#rows = Float64Array.from(joints.flatMap(rowOf));
  }

  restart(): void {
    this.gap = this.violation = 0;
  }

  measure(): void {
    const rows = this.#rows;
    const { states } = this.world;
    for (let at = 0; at < rows.length; at += ROW_SIZE) {
      placeEnd(rows, at, states, anchorA, rotationA);
      placeEnd(rows, at + END_SIZE, states, anchorB, rotationB);
      const dx = anchorB.x - anchorA.x;
      const dy = anchorB.y - anchorA.y;
      const dz = anchorB.z - anchorA.z;
      this.gap = Math.max(this.gap, Math.sqrt(dx * dx + dy * dy + dz * dz));

      const { x, y, z, w } = rotationA.invert(rotationA).multiply(rotationB, rotationB);
      const swing = 2 * Math.atan(Math.sqrt((x * x + y * y) / (z * z + w * w)));
      const twist = 2 * Math.atan(z / w);
      this.violation = Math.max(
        this.violation,
        swing - rows[at + SWING],
        rows[at + LOWER] - twist,
        twist - rows[at + UPPER],
      );
    }
  }
}
