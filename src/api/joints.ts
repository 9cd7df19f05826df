export { type JointAxis, SixAxisJoint, type SixAxisJointBuilder } from '../physics/joints/six-axis-joint';
