/** A character's bodies as bare capsules, in a form for each side. */
import { BodyShape, Frame, ModelInstance, type ProfileBody, Quat, type RagdollProfile, Vec3 } from 'tumblebone';
import { RADIANS_PER_DEGREE } from '../math.js';
import type { JointFrame, Rig, RigBody, RigJoint } from '../ragdolls/rig.js';
import { volumeOf } from '../scene.js';
import type { Character } from './characters.js';

type Shape = ProfileBody['shapes'][number];
type Capsule = Extract<Shape, { type: 'capsule' }>;

/** The defaults of a profile's bodies. */
const MATERIAL = { friction: 0.65, restitution: 0, linearDamping: 0.1, angularDamping: 0.6 };
const LEAST_HALF_HEIGHT = 0.005;

/** A box gives one that is as long as it, and as thick as the mean of its other sides. */
function capsuleOf(shape: Shape): Capsule {
  if (shape.type === 'capsule') return shape;
  const sides = shape.type === 'box' ? shape.halfExtents.toArray() : [shape.radius, shape.radius, shape.radius];
  const longest = Math.max(...sides);
  const radius = (sides[0] + sides[1] + sides[2] - longest) / 2;
  const axis = [Vec3.X, Vec3.Y, Vec3.Z][sides.indexOf(longest)];
  const rotation = shape.type === 'box' ? shape.rotation : Quat.IDENTITY;
  const reach = rotation.rotate(axis).scale(Math.max(longest - radius, LEAST_HALF_HEIGHT));
  return new BodyShape.Capsule(shape.center.sub(reach), shape.center.add(reach), radius);
}

/** One capsule for each body, which meets only the ground. */
export function withBareCapsules({ model, profile }: Character): Character {
  const bodies = profile.bodies.map((body) => ({ ...body, shapes: [capsuleOf(body.shapes[0])], trims: [] }));
  return { model, profile: { ...profile, bodies, selfCollision: false } };
}

/** Along y, and within the body's bone. */
function frameOf({ centerA, centerB }: Capsule): Frame {
  return new Frame(centerA.add(centerB).scale(0.5), Quat.between(Vec3.Y, centerB.sub(centerA).normalize()));
}

function rigBody({ role, mass }: ProfileBody, { centerA, centerB, radius }: Capsule, frame: Frame): RigBody {
  const halfHeight = centerA.distanceTo(centerB) / 2;
  const density = mass / volumeOf({ kind: 'capsule', radius, halfHeight });
  const [position, rotation] = [frame.position.toArray(), frame.rotation.toArray()];
  return { name: role, radius, halfHeight, mass, density, position, rotation };
}

function rigJoints({ bodies }: RagdollProfile, bones: Frame[], capsules: Frame[]): RigJoint[] {
  return bodies.flatMap(({ bone: name, joint }, child): RigJoint[] => {
    if (joint === null) return [];
    const parent = bodies.findIndex(({ bone }) => bone === joint.parent);
    const within = (body: number, turn: Quat): JointFrame => {
      const inModel = new Frame(bones[child].position, bones[body].rotation.multiply(turn));
      const { position, rotation } = capsules[body].relate(inModel);
      return { p: position.toArray(), q: rotation.toArray() };
    };
    const shared = {
      name,
      parent,
      child,
      lowerDeg: joint.minTwist / RADIANS_PER_DEGREE,
      upperDeg: joint.maxTwist / RADIANS_PER_DEGREE,
      frameA: within(parent, joint.parentFrame),
      frameB: within(child, joint.frame),
    };
    const coneDeg = joint.maxSwing / RADIANS_PER_DEGREE;
    return [joint.type === 'hinge' ? { ...shared, type: 'hinge' } : { ...shared, type: 'ball', coneDeg }];
  });
}

/** The same capsules, masses, joints and limits for a peer, in the model's rest pose. */
export function rigOf({ model, profile }: Character): Rig {
  const pose = new ModelInstance(model).getSkeleton();
  const bones = profile.bodies.map(
    ({ bone }) => new Frame(pose.worldPosition(bone).scale(profile.metresPerUnit), pose.worldRotation(bone)),
  );
  const capsules = profile.bodies.map(({ shapes }) => capsuleOf(shapes[0]));
  const frames = capsules.map((capsule, i) => bones[i].compose(frameOf(capsule)));
  return {
    ...MATERIAL,
    bodies: profile.bodies.map((body, i) => rigBody(body, capsules[i], frames[i])),
    joints: rigJoints(profile, bones, frames),
  };
}
