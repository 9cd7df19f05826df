/** What cpp/ exports. Records are laid out by src/physics/records.ts, and an id of 0 means that the world is full. */

/** Something that only some engines can do. docs/engines.md lists what Box3D does instead. */
export type Capability =
  | 'wideCones'
  | 'infinitePlanes'
  | 'angularSpeedLimit'
  | 'unlimitedWorlds'
  | 'selectableSimd'
  | 'ellipticalCones'
  | 'exactRestore'
  | 'hiddenSeams'
  | 'trueSprings'
  | 'steadyJoints'
  | 'wakefulMotors'
  | 'wholeStepLoads'
  | 'exactLocks'
  | 'roundCylinders'
  | 'exactContacts'
  | 'sixAxisJoints';

export interface EngineInfo {
  readonly name: string;
  readonly version: string;
  readonly capabilities: readonly Capability[];
}

/** A body's place in the state array is its index times STATE_SIZE. */
export const STATE_SIZE = 13;
export const STATE_POSITION = 0;
export const STATE_ROTATION = 3;
export const STATE_LINEAR_VELOCITY = 7;
export const STATE_ANGULAR_VELOCITY = 10;

/** A ray is its origin, its direction and its greatest distance. */
export const RAY_SIZE = 7;
/** A hit is its distance, which is -1 for a miss, its point and its normal. */
export const HIT_SIZE = 7;
/** A line is its two ends and its colour. */
export const LINE_SIZE = 9;
/** The other body, the point, the normal, the separation, two impulses, the velocity and whether it touches. */
export const CONTACT_SIZE = 12;
/** The type, two bodies, a joint, the point, the normal and the speed. */
export const EVENT_SIZE = 11;

/** An id is its generation times this, plus its index. */
const INDEX_COUNT = 2 ** 20;

export function indexOfId(id: number): number {
  return id & (INDEX_COUNT - 1);
}

/** A hull or a mesh. */
export interface AddonGeometry {
  /** Whether it is a mesh in which no triangle has any area. */
  isEmpty(): boolean;
  volume(): number;
  /** Nine numbers for each of a hull's, anticlockwise from outside. A mesh gives none. */
  triangles(): Float32Array;
}

/** A method that lists things in `out` writes as many as fit, and returns how many there are. */
export interface AddonWorld {
  /** False from the start if the engine had no room for another world. */
  isOpen(): boolean;
  close(): void;
  /** Every call that changes a body's state writes it here. Creating a body needs room for one more index. */
  useStates(states: Float32Array): void;
  setSettings(record: Float64Array): void;
  awakeDynamicCount(): number;
  tick(): number;

  /** An id of 0 asks for a new one. The geometries are those of the record's hulls and meshes, in order. */
  createBody(id: number, record: Float64Array, ...geometries: AddonGeometry[]): number;
  destroyBody(body: number): void;
  isAwake(body: number): boolean;
  /** Writes the centre of mass, and the inertia's xx, yy, zz, xy, xz and yz about it, in the body's frame. */
  readMassData(body: number, out: Float64Array): void;
  setAwake(body: number, isAwake: boolean): void;
  setProperties(body: number, record: Float64Array): void;
  /** Adds that inertia about every axis, in place of what it added before. Saved states leave it out. */
  setArmature(body: number, inertia: number): void;
  setFilters(body: number, record: Float64Array): void;
  setTransform(body: number, record: Float64Array): void;
  setVelocity(body: number, record: Float64Array): void;
  moveTo(body: number, record: Float64Array): void;
  /** The record is the seconds and a count, and then each kinematic body's id, position and rotation. */
  moveBodies(record: Float64Array): void;
  applyImpulse(body: number, record: Float64Array): void;
  applyAngularImpulse(body: number, record: Float64Array): void;
  applyForce(body: number, record: Float64Array): void;
  applyTorque(body: number, record: Float64Array): void;
  /** The record is a force and a torque. Like gravity, they let the body fall asleep, and a sleeper ignores them. */
  applyLoad(body: number, record: Float64Array): void;
  /** Needs room for every body index. */
  takeMovedBodies(indices: Int32Array): number;

  createJoint(id: number, bodyA: number, bodyB: number, record: Float64Array): number;
  destroyJoint(joint: number): void;
  tuneJoint(joint: number, record: Float64Array): void;
  /** Writes the force and the torque. */
  readJointLoad(joint: number, out: Float64Array): void;

  readContacts(body: number, out: Float64Array): number;
  movingPairCount(): number;
  bodiesOnStaticsCount(): number;
  readEvents(out: Float64Array): number;

  /** Returns how many hit, or -1 - i if ray i is not a ray. */
  castRays(rays: Float32Array, hits: Float32Array, ids: Float64Array | null, record: Float64Array): number;
  /** These two write over the record: the id of the body that was hit, or 0, and then the hit. */
  castRay(record: Float64Array): void;
  castShape(record: Float64Array, ...geometry: AddonGeometry[]): void;
  overlap(out: Float64Array, record: Float64Array, ...geometry: AddonGeometry[]): number;
  historyDepth(): number;
  draw(layers: number, out: Float32Array): number;

  /** src/gameplay/character/fields.ts lays out a character. This takes each to the end of the next fixed step. */
  moveCharacters(characters: Float64Array, count: number): void;
  hasHeadroom(character: Float64Array, height: number): boolean;

  /** The state, after that many zeros. Returns how much of `out` that took, or a new array if it did not fit. */
  saveState(headroom: number, out: Uint8Array): number | Uint8Array;
  hashState(): bigint;
  /** Returns null, or what is wrong with the bytes. */
  restoreState(state: Uint8Array): string | null;
}

/** Its records are laid out by src/gameplay/cloth/native-cloth.ts. Arrays must have just the right length. */
export interface AddonCloth {
  close(): void;
  setPin(record: Float64Array): void;
  /** Returns whether the capsule holds a pinned vertex. */
  setCapsule(record: Float64Array): boolean;
  push(record: Float64Array): void;
  /** Call it after the world's own step. */
  step(world: AddonWorld, filter: Float64Array, record: Float64Array): void;
  readPositions(out: Float32Array): void;
  readNormals(out: Float32Array): void;
  saveState(out: Uint8Array): void;
  acceptsState(state: Uint8Array): boolean;
  restoreState(state: Uint8Array): void;
}

export interface Addon {
  World: new (engineIndex: number, simdLevel: number, settings: Float64Array) => AddonWorld;
  /** A mesh if it has indices, else a hull. */
  Geometry: new (
    points: Float32Array,
    indices?: Uint32Array,
  ) => AddonGeometry;
  Cloth: new (simdLevel: number, record: Float64Array) => AddonCloth;
  engines(): EngineInfo[];
  simdLevels(): string[];
  allocatedBytes(): number;
  /** XXH64. */
  hash(bytes: Uint8Array): bigint;
  /** Steps the first `count`, and tells whether any has events. */
  stepWorlds(worlds: readonly (AddonWorld | null)[], count: number): boolean;
  /** Until it settles, every method of those worlds throws. */
  stepWorldsAsync(worlds: readonly (AddonWorld | null)[], count: number): Promise<boolean>;
}
