import type { Frame } from '../../base/math/frame';
import type { Vec3 } from '../../base/math/vec3';
import type { BodyDefinition } from '../../physics/bodies/body-definition';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';

interface KeptMotion {
  readonly frame: Frame;
  readonly velocity: Vec3;
  readonly spin: Vec3;
}

function motionOf(body: GenericRigidBody): KeptMotion {
  return { frame: body.frame(), velocity: body.linearVelocity(), spin: body.angularVelocity() };
}

/** What a restore cannot give back to a ragdoll's bodies: their shapes and types, and the motion of those in no world. */
export class BodiesBookmark {
  readonly #definitions: readonly BodyDefinition[];
  readonly #motions: readonly (KeptMotion | null)[];

  constructor(private readonly bodies: readonly GenericRigidBody[]) {
    this.#definitions = bodies.map(({ definition }) => definition);
    this.#motions = bodies.map((body) => (body.link === null ? motionOf(body) : null));
  }

  /** Whether none has been remade since. */
  isCurrent(): boolean {
    return this.bodies.every(({ definition }, i) => definition === this.#definitions[i]);
  }

  /** They must be in no world. */
  recall(): void {
    for (const [i, body] of this.bodies.entries()) {
      const motion = this.#motions[i];
      body.definition = this.#definitions[i];
      if (motion === null) continue;
      body.teleport(motion.frame.position, motion.frame.rotation);
      body.setLinearVelocity(motion.velocity).setAngularVelocity(motion.spin);
    }
  }
}
