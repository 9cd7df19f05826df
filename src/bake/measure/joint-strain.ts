import { Quat } from '../../base/quat';
import { Vec3 } from '../../base/vec3';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { PhysicsJoint } from '../../physics/joints/physics-joint';

const [turnA, turnB] = [new Quat(), new Quat()];
const [originA, originB, armA, armB] = [new Vec3(), new Vec3(), new Vec3(), new Vec3()];

/** The worst that some ball joints and hinges have been seen to give. It allocates nothing. */
export class JointStrain {
  /** In metres. */
  gap = 0;
  /** In radians. A hinge that bends off its axis counts too. */
  violation = 0;

  constructor(private readonly joints: readonly PhysicsJoint[]) {}

  measure(): void {
    for (const { bodyA, bodyB, definition } of this.joints) {
      const { localFrameA, localFrameB, tuning, type } = definition;
      const [a, b] = [bodyA as GenericRigidBody, bodyB as GenericRigidBody];
      a.position(originA);
      b.position(originB);
      a.rotation(turnA).rotate(localFrameA.position, armA);
      b.rotation(turnB).rotate(localFrameB.position, armB);
      const dx = originB.x + armB.x - originA.x - armA.x;
      const dy = originB.y + armB.y - originA.y - armA.y;
      const dz = originB.z + armB.z - originA.z - armA.z;
      this.gap = Math.max(this.gap, Math.sqrt(dx * dx + dy * dy + dz * dz));

      turnA.multiply(localFrameA.rotation, turnA).invert(turnA);
      const { x, y, z, w } = turnA.multiply(turnB.multiply(localFrameB.rotation, turnB), turnB);
      const { cone, limit } = tuning;
      const widest = type === 'hinge' ? 0 : cone.x;
      const swing = 2 * Math.atan(Math.sqrt((x * x + y * y) / (z * z + w * w)));
      const twist = 2 * Math.atan(z / w);
      const overTwist = limit.enabled ? Math.max(limit.lower - twist, twist - limit.upper) : 0;
      this.violation = Math.max(this.violation, swing - widest, overTwist);
    }
  }
}
