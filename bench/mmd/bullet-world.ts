/** A model's bodies and joints in Bullet, from the file's own numbers: left-handed, in MMD's units, and unconverted. */
import type Ammo from 'babylon-mmd/esm/Runtime/Physics/External/ammo.wasm.js';
import { Frame, type MmdBody, type MmdDocument, type MmdJoint, Quat, Vec3 } from 'tumblebone';
import type { AmmoModule } from './ammo.js';

const GRAVITY = 98;
const KINEMATIC_FLAG = 2;
const NEVER_SLEEP = 4;

export function frameInFile({ position, rotation }: MmdBody | MmdJoint): Frame {
  const turn = Quat.fromAxisAngle(Vec3.Y, rotation.y)
    .multiply(Quat.fromAxisAngle(Vec3.X, rotation.x))
    .multiply(Quat.fromAxisAngle(Vec3.Z, rotation.z));
  return new Frame(position, turn);
}

export class BulletWorld {
  /** All that must be destroyed, in the order in which it was made. */
  readonly #made: object[] = [];
  readonly #world: Ammo.btDiscreteDynamicsWorld;
  readonly #bodies: Ammo.btRigidBody[];
  readonly #scratch: { vector: Ammo.btVector3; rotation: Ammo.btQuaternion; transform: Ammo.btTransform };

  constructor(
    private readonly ammo: AmmoModule,
    { bodies, joints }: MmdDocument,
  ) {
    this.#scratch = {
      vector: this.#keep(new ammo.btVector3()),
      rotation: this.#keep(new ammo.btQuaternion(0, 0, 0, 1)),
      transform: this.#keep(new ammo.btTransform()),
    };
    const configuration = this.#keep(new ammo.btDefaultCollisionConfiguration());
    this.#world = new ammo.btDiscreteDynamicsWorld(
      this.#keep(new ammo.btCollisionDispatcher(configuration)),
      this.#keep(new ammo.btDbvtBroadphase()),
      this.#keep(new ammo.btSequentialImpulseConstraintSolver()),
      configuration,
    );
    this.#world.setGravity(this.#vector(new Vec3(0, -GRAVITY, 0)));
    this.#bodies = bodies.map((body) => this.#addBody(body));
    for (const joint of joints) this.#addJoint(joint, bodies);
  }

  /** Where a body of mode 0 is to be after the next step. */
  lead(body: number, frame: Frame): void {
    this.#bodies[body].getMotionState().setWorldTransform(this.#transform(frame));
  }

  step(seconds: number): void {
    this.#world.stepSimulation(seconds, 0);
  }

  frameOf(body: number): Frame {
    const transform = this.#bodies[body].getWorldTransform();
    const [p, q] = [transform.getOrigin(), transform.getRotation()];
    return new Frame(new Vec3(p.x(), p.y(), p.z()), new Quat(q.x(), q.y(), q.z(), q.w()));
  }

  close(): void {
    for (const each of [this.#world, ...this.#made.toReversed()]) this.ammo.destroy(each);
  }

  #keep<T extends object>(made: T): T {
    this.#made.push(made);
    return made;
  }

  #vector({ x, y, z }: Vec3): Ammo.btVector3 {
    this.#scratch.vector.setValue(x, y, z);
    return this.#scratch.vector;
  }

  #transform({ position, rotation: { x, y, z, w } }: Frame, out = this.#scratch.transform): Ammo.btTransform {
    this.#scratch.rotation.setValue(x, y, z, w);
    out.setOrigin(this.#vector(position));
    out.setRotation(this.#scratch.rotation);
    return out;
  }

  #shapeOf({ shape, size }: MmdBody): Ammo.btCollisionShape {
    if (shape === 'box') return new this.ammo.btBoxShape(this.#vector(size));
    return shape === 'sphere' ? new this.ammo.btSphereShape(size.x) : new this.ammo.btCapsuleShape(size.x, size.y);
  }

  #addBody(source: MmdBody): Ammo.btRigidBody {
    const { ammo } = this;
    const mass = source.mode === 0 ? 0 : source.mass;
    const shape = this.#keep(this.#shapeOf(source));
    const state = this.#keep(new ammo.btDefaultMotionState(this.#transform(frameInFile(source))));
    const inertia = this.#vector(Vec3.ZERO);
    if (mass > 0) shape.calculateLocalInertia(mass, inertia);
    const body = this.#keep(
      new ammo.btRigidBody(this.#keep(new ammo.btRigidBodyConstructionInfo(mass, state, shape, inertia))),
    );
    body.setDamping(source.linearDamping, source.angularDamping);
    body.setFriction(source.friction);
    body.setRestitution(source.restitution);
    body.setActivationState(NEVER_SLEEP);
    if (source.mode === 0) body.setCollisionFlags(body.getCollisionFlags() | KINEMATIC_FLAG);
    this.#world.addRigidBody(body, 1 << source.group, source.mask);
    return body;
  }

  #addJoint(source: MmdJoint, bodies: readonly MmdBody[]): void {
    const { ammo } = this;
    const [frameA, frameB] = [source.bodyA, source.bodyB].map((body) =>
      this.#transform(frameInFile(bodies[body]).relate(frameInFile(source)), this.#keep(new ammo.btTransform())),
    );
    const [a, b] = [this.#bodies[source.bodyA], this.#bodies[source.bodyB]];
    const joint = this.#keep(new ammo.btGeneric6DofSpringConstraint(a, b, frameA, frameB, true));
    joint.setLinearLowerLimit(this.#vector(source.linearLower));
    joint.setLinearUpperLimit(this.#vector(source.linearUpper));
    joint.setAngularLowerLimit(this.#vector(source.angularLower));
    joint.setAngularUpperLimit(this.#vector(source.angularUpper));
    for (const [axis, stiffness] of [...source.linearSpring.toArray(), ...source.angularSpring.toArray()].entries()) {
      joint.enableSpring(axis, stiffness !== 0);
      joint.setStiffness(axis, stiffness);
    }
    this.#world.addConstraint(joint, false);
  }
}
