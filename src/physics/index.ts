export type { Capability, EngineInfo } from '../../binding/addon';
export type { EngineOptions } from '../../binding/choose-engine';
export { NativeBox3D } from '../../binding/native-box3d';
export type { BodyType } from './bodies/body-definition';
export type { MovingBody } from './bodies/moving-body';
export type { BodyOrCollider, StaticCollider } from './bodies/static-collider';
export { type GroupMask, Layer } from './collision-filter';
export type { CellBox, CellContents } from './environment/cell';
export type { CollisionEnvironment } from './environment/environment';
export { StaticEnvironmentMesh } from './environment/static-environment-mesh';
export type { ControllableWorld } from './facade/controllable-world';
export type { QueryableWorld } from './facade/queryable-world';
export type { TunableWorld } from './facade/tunable-world';
export { GenericRigidBody, type SimBody } from './generic-rigid-body';
export type { AxisJoint, AxisJointBuilder } from './joints/axis-joint';
export { BallJoint, type BallJointBuilder } from './joints/ball-joint';
export type { JointBuilder } from './joints/builder';
export { DistanceJoint, type DistanceJointBuilder } from './joints/distance-joint';
export { DragSettings } from './joints/drag-settings';
export type { Drag, Grip } from './joints/drags';
export { type JointEnd, type JointLoad, PhysicsJoint } from './joints/physics-joint';
export { PrismaticJoint, type PrismaticJointBuilder } from './joints/prismatic-joint';
export { RevoluteJoint, type RevoluteJointBuilder } from './joints/revolute-joint';
export { type JointAxis, SixAxisJoint, type SixAxisJointBuilder } from './joints/six-axis-joint';
export { WeldJoint, type WeldJointBuilder } from './joints/weld-joint';
export type { RayHit } from './queries/casts';
export type { BodyContact } from './queries/contacts';
export type { DebugOptions } from './queries/debug-lines';
export type { QueryOptions } from './queries/options';
export { RigidBodyWorld } from './rigid-body-world';
export type { PointList } from './shapes/arrays';
export { BodyShape, type ConvexShape } from './shapes/body-shape';
export type { Cylinder as CylinderShape, Hull as HullShape } from './shapes/hulls';
export type { HeightField as HeightFieldShape, TriangleMesh as TriangleMeshShape } from './shapes/meshes';
export type { ModelShapeOptions } from './shapes/model-surface';
export type {
  Box as BoxShape,
  Capsule as CapsuleShape,
  PrimitiveShape,
  Sphere as SphereShape,
} from './shapes/primitives';
export type { RestoreLimits } from './snapshot/restore-limits';
export type { RestoreOptions, RestoreResult, SnapshotOptions } from './snapshot/snapshots';
export type { ContactEvent, JointBreakEvent, SensorEvent } from './world/events';
export { KinematicDriver } from './world/kinematic-driver';
export type { WorldOptions } from './world/options';
