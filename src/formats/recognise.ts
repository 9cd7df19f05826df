import { decodeText, looksLikeJson } from '../base/json/lenient-json';

const MMD_MODEL = /^(PMX|Pmd)/;
const MMD_MOTION = /^(\xef\xbb\xbf)?Vocaloid /;
const ZIP_ARCHIVE = /^PK/;

/** Formats that people may expect us to read, so that the refusal can say what the file is. */
const SIGNATURES: readonly [RegExp, string][] = [
  [/^(Kaydara FBX|; FBX)/, 'an FBX file'],
  [/^BLENDER/, 'a Blender file'],
  [MMD_MODEL, 'an MMD model'],
  [MMD_MOTION, 'an MMD motion or pose'],
  [/^HIERARCHY/, 'a BVH motion'],
  [/^(PXR-USDC|#usda)/, 'a USD file'],
  [ZIP_ARCHIVE, 'a zip archive'],
  [/^(\x89PNG|\xff\xd8\xff|RIFF....WEBP)/s, 'an image'],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer (run `git lfs pull` to get the file itself)'],
  [/^<lz>/, 'a compressed Blockbench project (save it again without compression)'],
  [/^\s*</, 'an XML or HTML file'],
];

function startOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, 64));
}

export function recogniseForeignFile(bytes: Uint8Array): string | null {
  const start = startOf(bytes);
  return SIGNATURES.find(([signature]) => signature.test(start))?.[1] ?? null;
}

export function isZipArchive(bytes: Uint8Array): boolean {
  return ZIP_ARCHIVE.test(startOf(bytes));
}

/** MMD's models are the only ones that come in archives. */
export function mayBeMmd(bytes: Uint8Array): boolean {
  const start = startOf(bytes);
  return [MMD_MODEL, MMD_MOTION, ZIP_ARCHIVE].some((signature) => signature.test(start));
}

const SNIFFED_BYTES = 2 ** 20;
const BLOCKBENCH_KEY =
  /\b(?:minecraft:geometry|geometry\.[^"'\s]{0,200}|format_version|model_format|outliner|elements|animators)["']?\s*:|\banimations["']?\s*:\s*\{/;

/** Cheap, so that a glTF is not parsed twice. One may still pass, by what it keeps in its extras. */
export function mayBeBlockbench(bytes: Uint8Array): boolean {
  return looksLikeJson(bytes) && BLOCKBENCH_KEY.test(decodeText(bytes.subarray(0, SNIFFED_BYTES)));
}
