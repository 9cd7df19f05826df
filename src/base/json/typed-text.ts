/** Reads the files that people type: profiles, jobs, scenarios, state machines and manifests. */
import { isUtf8 } from 'node:buffer';
import { TumbleboneError } from '../errors';
import { checkSize, MEBIBYTE } from '../limits';
import { decodeText, encodingOf, parseLenientJson } from './lenient-json';

export const MAX_TYPED_BYTES = MEBIBYTE;
export const MAX_TYPED_DEPTH = 32;

/** A legacy encoding is refused, since its names would be read as others. */
export function decodeTypedText(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  if (encodingOf(bytes) !== 'utf-8' || isUtf8(bytes)) return text;
  const line = text.slice(0, text.indexOf('\ufffd')).split('\n').length;
  throw new TumbleboneError('INVALID_FILE', `it is neither UTF-8 nor UTF-16 at line ${line}; save it as UTF-8`);
}

export function parseTypedJson(source: string | Uint8Array, maxBytes = MAX_TYPED_BYTES): unknown {
  checkSize(source.length, maxBytes);
  const text = typeof source === 'string' ? source : decodeTypedText(source);
  return parseLenientJson(text, { bytes: maxBytes, depth: MAX_TYPED_DEPTH });
}
