/** Formats that people may expect us to read, so that the refusal can say what the file is. */
const SIGNATURES: readonly [RegExp, string][] = [
  [/^(Kaydara FBX|; FBX)/, 'an FBX file'],
  [/^BLENDER/, 'a Blender file'],
  [/^(PMX |Pmd)/, 'an MMD model'],
  [/^Vocaloid /, 'an MMD motion or pose'],
  [/^HIERARCHY/, 'a BVH motion'],
  [/^(PXR-USDC|#usda)/, 'a USD file'],
  [/^PK/, 'a zip archive'],
  [/^(\x89PNG|\xff\xd8\xff|RIFF....WEBP)/s, 'an image'],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer (run `git lfs pull` to get the file itself)'],
  [/^\s*</, 'an XML or HTML file'],
];

export function recogniseForeignFile(bytes: Uint8Array): string | null {
  const start = String.fromCharCode(...bytes.subarray(0, 64));
  return SIGNATURES.find(([signature]) => signature.test(start))?.[1] ?? null;
}
