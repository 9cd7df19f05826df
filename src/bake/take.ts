/** What comes of a recipe. All of it survives `structuredClone`, and a report survives JSON too. */
import type { NamedKeyframes } from '../model/keyframes';
import type { FallStyle } from '../ragdoll/muscles/styles/styles';
import type { PartName } from '../ragdoll/parts';
import type { Scenery } from './scenery/scenery';

/** In the model's space, in metres. */
export type Vec3Tuple = [x: number, y: number, z: number];

export interface Start {
  /** Null is the default pose. */
  readonly clip: string | null;
  readonly at: number;
}

export interface Blow {
  /** Null for a shove, which is spread over the trunk. */
  readonly part: string | null;
  readonly time: number;
  /** In degrees, as in a recipe. */
  readonly direction: number;
  readonly elevation: number;
  /** In N·s. */
  readonly strength: number;
  readonly impulse: Vec3Tuple;
  readonly point: Vec3Tuple;
}

/** Which side of the trunk is up, or for the two sides, down. An animal on its belly is face down. */
export type Landing = 'face-up' | 'face-down' | 'left-side' | 'right-side' | 'upright' | 'head-down';

/** A body meeting the scenery at over 1 m/s. */
export interface Impact {
  readonly time: number;
  readonly part: PartName;
  readonly bone: string;
  readonly speed: number;
}

/** The worst of any frame, read from the bodies and not from the keys, in metres and degrees. */
export interface Quality {
  readonly penetration: number;
  readonly jointGap: number;
  readonly limitViolation: number;
}

export interface Rejection {
  readonly reason: 'sinks' | 'tears' | 'breaks-limit' | 'never-rests';
  readonly message: string;
}

export interface TakeReport {
  readonly engine: string;
  readonly start: Start;
  readonly blow: Blow;
  readonly style: FallStyle;
  readonly scenery: Scenery;
  /** How many falls were simulated for it. */
  readonly attempts: number;
  /** The fixed steps in a second of the one that was kept. */
  readonly hertz: number;
  /** Null if it was still moving when time ran out. */
  readonly secondsToRest: number | null;
  readonly landing: Landing;
  /** False if it ended sitting, kneeling or propped up in every attempt. */
  readonly lying: boolean;
  /** False if it never reached the wall, or stayed short of the edge. */
  readonly metScenery: boolean;
  readonly impacts: readonly Impact[];
  readonly quality: Quality;
  /** Null for a take that passed the gate. */
  readonly rejection: Rejection | null;
  /** Of its resting pose, for `mostDifferent`. */
  readonly signature: string;
}

export interface JointPositions {
  readonly bones: readonly string[];
  /** For each frame, x, y and z of each of the bones. */
  readonly positions: Float32Array;
}

/** One body pressing on the scenery in one frame. */
export interface ContactSample {
  readonly frame: number;
  readonly part: PartName;
  readonly bone: string;
  readonly point: Vec3Tuple;
  /** In newtons, without friction. */
  readonly force: Vec3Tuple;
}

export interface SensorTrace {
  readonly part: string;
  readonly rate: number;
  /** For each sample, the specific force in m/s² and then the spin in rad/s, along the sensor's x, y and z. */
  readonly samples: Float32Array;
}

/** Each is there if the recipe asked for it. */
export interface TakeData {
  readonly joints?: JointPositions;
  readonly contacts?: readonly ContactSample[];
  readonly sensors?: readonly SensorTrace[];
}

export interface Take extends NamedKeyframes {
  readonly number: number;
  readonly report: TakeReport;
  readonly data: TakeData;
}
