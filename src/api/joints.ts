export type {
  AuthoredAxes,
  AuthoredBody,
  AuthoredBodyMode,
  AuthoredJoint,
  AuthoredPhysics,
  AuthoredShape,
} from '../model/authored-physics';
export { type JointAxis, SixAxisJoint, type SixAxisJointBuilder } from '../physics/joints/six-axis-joint';
