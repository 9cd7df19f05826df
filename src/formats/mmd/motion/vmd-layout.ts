/** Where things lie in a VMD file's records. */

export const SIGNATURE = 'Vocaloid Motion Data';
export const SIGNATURE_BYTES = 30;

/** Both kinds of key start with a name. */
export const FRAME_AT = 15;
export const BoneKey = { TRANSLATION: 19, ROTATION: 31, CURVES: 47, BYTES: 111 } as const;
export const MorphKey = { WEIGHT: 19, BYTES: 23 } as const;

/** The sections between the morph keys and the properties, with the size of a record. */
export const STAGE_SECTIONS = [
  ['camera', 61],
  ['light', 28],
  ['shadow', 9],
] as const;

/**
 * The 64 bytes of curves are four rows. The first holds the four curves' x1, then their y1, x2 and y2, and each later
 * row is the one before, less its first byte. MMD reads a curve from its own row, which frees two bytes of the first
 * for the physics toggle.
 */
export const CURVE_BYTES = 16;
export const TOGGLE_AT = BoneKey.CURVES + 2;
export const PHYSICS_OFF = 0x630f;
