import type RAPIER from '@dimforge/rapier3d-simd-compat';
import type { Quat, Vec3 } from '../../math.js';

export const toVector = ([x, y, z]: Vec3): RAPIER.Vector => ({ x, y, z });
export const toRotation = ([x, y, z, w]: Quat): RAPIER.Rotation => ({ x, y, z, w });
