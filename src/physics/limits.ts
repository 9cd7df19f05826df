/** The ranges in which single-precision physics stays finite. cpp/ holds direct callers to the same. */
export const MAX_COORDINATE = 1e5;
/** A double resolves 2 µm there. */
export const MAX_ORIGIN = 1e10;
/** For a point in world space, until it meets a world. There it must be within MAX_COORDINATE of the origin. */
export const MAX_POSITION = MAX_ORIGIN + MAX_COORDINATE;
export const MIN_SIZE = 1e-4;
export const MAX_SPEED = 1e6;
/** For impulses, forces and torques. */
export const MAX_PUSH = 1e12;
/** A body this light, or lighter, is static. */
export const MIN_MASS = 1e-7;
export const MAX_MASS = 1e12;
/** For friction, damping and the like. */
export const MAX_COEFFICIENT = 1e6;
export const MAX_TWIST = 0.99 * Math.PI;
export const MAX_SHAPES_PER_BODY = 1024;
export const MAX_BODIES = 2 ** 20;
export const MAX_JOINTS = 2 ** 20;
/** Longer than any line between two points that are in range. */
export const MAX_DISTANCE = 1e6;
export const MAX_HULL_POINTS = 2 ** 22;
export const MAX_MESH_TRIANGLES = 2 ** 22;
export const MAX_IGNORED_BODIES = 1024;
export const MAX_HISTORY = 1024;
export const MAX_THREADS = 64;
export const MAX_DEBUG_LINES = 2 ** 24;
export const MAX_MOVE_SECONDS = 1e5;
