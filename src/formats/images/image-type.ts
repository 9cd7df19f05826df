const IMAGE_TYPES: readonly [RegExp, string][] = [
  [/^\x89PNG/, 'image/png'],
  [/^\xff\xd8\xff/, 'image/jpeg'],
  [/^RIFF....WEBP/s, 'image/webp'],
  [/^\xabKTX 20/, 'image/ktx2'],
  [/^....ftypavi/s, 'image/avif'],
  [/^DDS /, 'image/vnd-ms.dds'],
];

/** By content. */
export function imageTypeOf(bytes: Uint8Array, fallback = 'application/octet-stream'): string {
  const start = String.fromCharCode(...bytes.subarray(0, 16));
  return IMAGE_TYPES.find(([signature]) => signature.test(start))?.[1] ?? fallback;
}
