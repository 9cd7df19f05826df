/** What cpp/ exports. Records are laid out by src/physics/records.ts, and an id of 0 means that the world is full. */

export type Capability = 'wideCones' | 'infinitePlanes' | 'angularSpeedLimit' | 'unlimitedWorlds' | 'selectableSimd';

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

export function indexOfId(id: number): number {
  return id % 2 ** 20;
}

export interface AddonWorld {
  /** False from the start if the engine had no room for another world. */
  isOpen(): boolean;
  close(): void;
  /** Every call that changes a body's state writes it here. Creating a body needs room for one more index. */
  useStates(states: Float32Array): void;
  setSettings(record: Float64Array): void;
  awakeDynamicCount(): number;

  createBody(record: Float64Array): number;
  destroyBody(body: number): void;
  isAwake(body: number): boolean;
  setAwake(body: number, isAwake: boolean): void;
  setProperties(body: number, record: Float64Array): void;
  setFilter(body: number, shapeIndex: number, record: Float64Array): void;
  setTransform(body: number, record: Float64Array): void;
  setVelocity(body: number, record: Float64Array): void;
  moveTo(body: number, record: Float64Array): void;
  applyImpulse(body: number, record: Float64Array): void;
  applyAngularImpulse(body: number, record: Float64Array): void;
  applyForce(body: number, record: Float64Array): void;
  applyTorque(body: number, record: Float64Array): void;

  createJoint(bodyA: number, bodyB: number, record: Float64Array): number;
  destroyJoint(joint: number): void;
}

export interface Addon {
  World: new (engineIndex: number, simdLevel: number, settings: Float64Array) => AddonWorld;
  engines(): EngineInfo[];
  simdLevels(): string[];
  /** Steps the first `count`. */
  stepWorlds(worlds: readonly (AddonWorld | null)[], count: number): void;
}
