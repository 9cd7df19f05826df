/** Which of a model's clips a preview shows. */
import { checkInteger, checkList, checkName } from '../base/checks';
import type { Clip } from '../model/animation-library';
import type { Model } from '../model/model';
import { unknownClip } from '../model/unknown-clip';

export interface ClipChoice {
  /** Names, in which `*` stands for any text. By default the baked clips, or else all of them. */
  readonly clips?: readonly string[];
  /** The most clips to show. */
  readonly limit?: number;
}

export function isBaked({ name }: Clip): boolean {
  return name.startsWith('ragdoll_');
}

/** Not a regular expression, which many stars would make take for ever. */
function fitsPattern(name: string, pattern: string): boolean {
  const [head, ...parts] = pattern.split('*');
  const tail = parts.pop();
  if (tail === undefined || !name.startsWith(head)) return false;
  let at = head.length;
  for (const part of parts) {
    at = name.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return name.slice(at).endsWith(tail);
}

function findClips(model: Model, patterns: readonly string[]): Clip[] {
  const library = model.getAnimations();
  const all = [...library.clips().values()];
  if (patterns.length === 0) return all.some(isBaked) ? all.filter(isBaked) : all;
  const found = patterns.flatMap((pattern) => {
    const exact = library.get(checkName(pattern, 'each of clips'));
    const matches = exact === null ? all.filter(({ name }) => fitsPattern(name, pattern)) : [exact];
    if (matches.length === 0) throw unknownClip(pattern, library);
    return matches;
  });
  return [...new Set(found)];
}

export const MAX_CLIPS = 10_000;

export function chooseClips(
  model: Model,
  { clips: patterns = [], limit }: ClipChoice,
  defaultLimit: (found: readonly Clip[]) => number,
): { clips: Clip[]; warnings: string[] } {
  const found = findClips(model, checkList(patterns, 'clips'));
  const clips = found.slice(0, checkInteger(limit ?? defaultLimit(found), 'limit', 1, MAX_CLIPS));
  const warning = `Showing the first ${clips.length} of ${found.length} clips. Name the clips, or raise the limit.`;
  return { clips, warnings: clips.length < found.length ? [warning] : [] };
}
