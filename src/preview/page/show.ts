/**
 * All that a page is given: the model as the library has read it, and its clips as the library plays them. So the
 * browser needs no reader or decoder for any format. Lengths are in the model's units, and colours are linear.
 */

export interface ShowImage {
  readonly mimeType: string;
  readonly bytes: Uint8Array;
}

export interface ShowTexture {
  /** An index into the show's images. */
  readonly image: number;
  readonly wrap: readonly ('repeat' | 'mirror' | 'clamp')[];
  readonly filter: 'linear' | 'nearest';
  readonly coordinates: Float32Array;
}

export interface ShowSkin {
  readonly bones: Int32Array;
  readonly inverseBinds: Float32Array;
  /** Four for each vertex. */
  readonly joints: Uint16Array;
  readonly weights: Float32Array;
}

export interface ShowSolid {
  readonly bone: number;
  readonly positions: Float32Array;
  readonly normals: Float32Array | null;
  readonly triangles: Uint32Array;
  readonly colour: readonly number[];
}

export interface ShowMesh extends ShowSolid {
  readonly texture: ShowTexture | null;
  readonly vertexColours: { readonly size: number; readonly values: Float32Array } | null;
  readonly alphaMode: 'OPAQUE' | 'MASK' | 'BLEND';
  readonly alphaCutoff: number;
  readonly doubleSided: boolean;
  readonly skin: ShowSkin | null;
  /** Only those that a take moves. A morph's id is its own in the whole show. */
  readonly morphs: readonly { readonly id: number; readonly deltas: Float32Array }[];
}

export interface ShowCurve {
  readonly times: Float32Array;
  readonly values: Float32Array;
}

export interface ShowTrack extends ShowCurve {
  readonly path: 'translation' | 'rotation' | 'scale' | 'morph';
  /** A bone's index, or a morph's id. */
  readonly target: number;
}

export interface ShowTake {
  readonly name: string;
  readonly duration: number;
  readonly ground: number;
  /** What stands on that ground. It may be empty. */
  readonly scenery: Pick<ShowSolid, 'positions' | 'triangles'>;
  /** The side of the cube that the camera must hold. */
  readonly room: number;
  /** The middle of that cube. */
  readonly focus: ShowCurve;
  /** What has no track stays as in the default pose. */
  readonly tracks: readonly ShowTrack[];
}

export interface Show {
  readonly title: string;
  /** The figure's longest side. */
  readonly size: number;
  readonly gridStep: number;
  /** From the figure toward the camera. */
  readonly view: readonly number[];
  /** For each bone, its parent's index or -1. Parents come first. */
  readonly parents: Int32Array;
  /** For each bone: translation, rotation and scale. */
  readonly restPose: Float32Array;
  readonly images: readonly ShowImage[];
  readonly meshes: readonly ShowMesh[];
  readonly colliders: readonly ShowSolid[];
  readonly showColliders: boolean;
  readonly takes: readonly ShowTake[];
}

/** In a packed show's JSON, what stands for a typed array. Its offset counts from the end of the JSON. */
export interface PackedArray {
  readonly packed: 'Float32Array' | 'Int32Array' | 'Uint32Array' | 'Uint16Array' | 'Uint8Array';
  readonly offset: number;
  readonly byteLength: number;
}
