/**
 * A PMX or PMD file as it was written: in MMD's own units and left-handed axes, with PMD in PMX's terms. An index of -1
 * is none. Only the faces, the weights and the bones' parents are sure to refer to things that exist.
 */
import type { Quat } from '../../base/math/quat';
import type { Vec3 } from '../../base/math/vec3';

export interface MmdNames {
  readonly name: string;
  readonly englishName: string;
}

export const DEFORMS = ['BDEF1', 'BDEF2', 'BDEF4', 'SDEF', 'QDEF'] as const;

export interface MmdVertices {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly uvs: Float32Array;
  /** Up to four sets, with four numbers for each vertex. */
  readonly extraUvs: readonly Float32Array[];
  /** For each vertex: 0 for BDEF1, then BDEF2, BDEF4, SDEF and QDEF. */
  readonly deforms: Uint8Array;
  /** Four for each vertex. */
  readonly bones: Int32Array;
  readonly weights: Float32Array;
  /** C, R0 and R1 for each vertex. Null if none is SDEF. */
  readonly sdef: Float32Array | null;
  readonly edgeScales: Float32Array;
}

export interface MmdMaterial extends MmdNames {
  /** With alpha. */
  readonly diffuse: readonly number[];
  readonly specular: readonly number[];
  readonly shininess: number;
  readonly ambient: readonly number[];
  /** PMX's drawing flags. */
  readonly flags: number;
  readonly edgeColor: readonly number[];
  readonly edgeSize: number;
  readonly texture: number;
  readonly sphereTexture: number;
  /** 0 is off, 1 multiplies, 2 adds, and 3 is a second texture. */
  readonly sphereMode: number;
  /** Whether `toon` counts among MMD's own ten, and not among the model's textures. */
  readonly isToonShared: boolean;
  readonly toon: number;
  readonly memo: string;
  /** How many of `indices` it takes, after those of the materials before it. */
  readonly indexCount: number;
}

export interface MmdAppend {
  readonly source: number;
  readonly ratio: number;
  readonly rotation: boolean;
  readonly translation: boolean;
  readonly isLocal: boolean;
}

export interface MmdBone extends MmdNames {
  /** In model space. */
  readonly position: Vec3;
  readonly parent: number;
  readonly layer: number;
  readonly isAfterPhysics: boolean;
  /** What it points at: a bone, or an offset. */
  readonly tail: number | Vec3;
  readonly append: MmdAppend | null;
  readonly fixedAxis: Vec3 | null;
  /** The axes of its handles in the editor. They do not change how it moves. */
  readonly localAxes: { readonly x: Vec3; readonly z: Vec3 } | null;
}

export interface MmdIkLink {
  readonly bone: number;
  readonly limit: { readonly lower: Vec3; readonly upper: Vec3 } | null;
}

export interface MmdIkChain {
  readonly controller: number;
  readonly effector: number;
  readonly iterations: number;
  /** In radians. */
  readonly step: number;
  /** From the tip to the base. */
  readonly links: readonly MmdIkLink[];
}

export interface MmdMorphShare {
  readonly morph: number;
  readonly ratio: number;
}

export interface MmdBoneOffset {
  readonly bone: number;
  readonly translation: Vec3;
  readonly rotation: Quat;
}

export interface MmdMaterialOffset {
  /** -1 is every material. */
  readonly material: number;
  readonly operation: 'multiply' | 'add';
  readonly diffuse: readonly number[];
  readonly specular: readonly number[];
  readonly shininess: number;
  readonly ambient: readonly number[];
  readonly edgeColor: readonly number[];
  readonly edgeSize: number;
  readonly textureTint: readonly number[];
  readonly sphereTint: readonly number[];
  readonly toonTint: readonly number[];
}

export interface MmdImpulse {
  readonly body: number;
  readonly isLocal: boolean;
  readonly velocity: Vec3;
  readonly torque: Vec3;
}

export interface MmdVertexOffsets {
  /** "uv1" to "uv4" are the extra sets. */
  readonly kind: 'vertex' | 'uv' | 'uv1' | 'uv2' | 'uv3' | 'uv4';
  readonly vertices: Uint32Array;
  /** Three numbers for each in a vertex morph, and otherwise four. */
  readonly deltas: Float32Array;
}

export type MmdMorphOffsets =
  | MmdVertexOffsets
  | { readonly kind: 'group' | 'flip'; readonly offsets: readonly MmdMorphShare[] }
  | { readonly kind: 'bone'; readonly offsets: readonly MmdBoneOffset[] }
  | { readonly kind: 'material'; readonly offsets: readonly MmdMaterialOffset[] }
  | { readonly kind: 'impulse'; readonly offsets: readonly MmdImpulse[] };

/** The editor's panels, from 1, are eyebrows, eyes, mouth and the rest. */
export type MmdMorph = MmdNames & { readonly panel: number } & MmdMorphOffsets;

export interface MmdBody extends MmdNames {
  readonly bone: number;
  readonly group: number;
  /** Bit n is set if it collides with group n. */
  readonly mask: number;
  readonly shape: 'sphere' | 'box' | 'capsule';
  readonly size: Vec3;
  /** In model space. */
  readonly position: Vec3;
  /** Euler angles, Ry·Rx·Rz. */
  readonly rotation: Vec3;
  readonly mass: number;
  readonly linearDamping: number;
  readonly angularDamping: number;
  readonly restitution: number;
  readonly friction: number;
  readonly mode: 0 | 1 | 2;
}

export const JOINT_KINDS = ['spring', 'six-axis', 'point', 'cone', 'slider', 'hinge'] as const;

export interface MmdJoint extends MmdNames {
  /** Only PMX 2.1 has any but the first. */
  readonly kind: (typeof JOINT_KINDS)[number];
  readonly bodyA: number;
  readonly bodyB: number;
  readonly position: Vec3;
  readonly rotation: Vec3;
  readonly linearLower: Vec3;
  readonly linearUpper: Vec3;
  readonly angularLower: Vec3;
  readonly angularUpper: Vec3;
  readonly linearSpring: Vec3;
  readonly angularSpring: Vec3;
}

export interface MmdSoftBody extends MmdNames {
  readonly shape: 'mesh' | 'rope';
  readonly material: number;
  readonly mass: number;
  readonly anchors: readonly { readonly body: number; readonly vertex: number; readonly isNear: boolean }[];
  readonly pinnedVertices: readonly number[];
}

export interface MmdDocument extends MmdNames {
  readonly format: 'PMX 2.0' | 'PMX 2.1' | 'PMD';
  /** Authors state their terms of use here. */
  readonly comment: string;
  readonly englishComment: string;
  readonly vertices: MmdVertices;
  /** Three for each face, clockwise. */
  readonly indices: Uint32Array;
  readonly textures: readonly string[];
  readonly materials: readonly MmdMaterial[];
  readonly bones: readonly MmdBone[];
  readonly ikChains: readonly MmdIkChain[];
  readonly morphs: readonly MmdMorph[];
  readonly bodies: readonly MmdBody[];
  readonly joints: readonly MmdJoint[];
  readonly softBodies: readonly MmdSoftBody[];
}
