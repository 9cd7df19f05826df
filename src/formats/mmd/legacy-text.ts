/** Text in the code pages that PMD, VMD, VPD and old zip archives use. */

/** Windows' dialect of Shift-JIS, which is the one that MMD writes. */
export const SHIFT_JIS = 'cp932';

function iconv(): typeof import('iconv-lite') {
  return require('iconv-lite');
}

export function isEncoding(name: string): boolean {
  return iconv().encodingExists(name);
}

/** A character that the encoding lacks becomes "?", as it does in MMD. */
export function encodeLegacy(text: string, encoding = SHIFT_JIS): Buffer {
  return iconv().encode(text, encoding);
}

export function decodeLegacy(bytes: Uint8Array, encoding = SHIFT_JIS): string {
  return iconv().decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), encoding);
}

/** What follows the terminator in a field of fixed width is whatever was in the writer's memory. */
export function beforeTerminator(field: Uint8Array): Uint8Array {
  const end = field.indexOf(0);
  return end < 0 ? field : field.subarray(0, end);
}

/** Drops the half of a character that the field's end may have left. */
export function decodeField(field: Uint8Array, encoding = SHIFT_JIS): string {
  return decodeLegacy(beforeTerminator(field), encoding).replace(/\uFFFD$/, '');
}

export function decodeUtf8OrLegacy(bytes: Uint8Array, encoding = SHIFT_JIS): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return decodeLegacy(bytes, encoding);
  }
}

/** One character for each byte, to compare bytes or to key a map by them. */
export function byteString(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
}
