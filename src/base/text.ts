import { best } from './lists';

/** A name from a file or a user, made safe to print on one line of a terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

const MAX_QUOTED_LENGTH = 300;

/** Cut short, since a file can put one vast name in any number of messages. */
export function quote(text: string): string {
  return `"${printable(text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text)}"`;
}

/** A name that is taken gains `#<index>`. */
export function uniqueName(given: string, index: number, taken: { has(name: string): boolean }): string {
  let name = given;
  while (taken.has(name)) name += `#${index}`;
  return name;
}

const MAX_NAMES_LISTED = 12;

/** For a message, which stays one line however many things it is about. */
export function nameList(names: readonly string[]): string {
  const shown = names.slice(0, MAX_NAMES_LISTED).map(quote).join(', ') || 'none';
  return names.length > MAX_NAMES_LISTED ? `${shown} and ${names.length - MAX_NAMES_LISTED} more` : shown;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Two letters that have changed places are one slip. */
function editDistance(a: string, b: string): number {
  let before: number[] = [];
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swap = a[i] === b[j - 1] && a[i - 1] === b[j] ? before[j - 1] + 1 : Infinity;
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(a[i] !== b[j]), swap));
    }
    [before, row] = [row, next];
  }
  return row[b.length];
}

/** The known name that a misspelt one most likely means; null if none is near. */
export function closestName(given: string, known: readonly string[]): string | null {
  const typed = given.slice(0, 64).toLowerCase();
  const distanceTo = (name: string): number => editDistance(typed, name.toLowerCase());
  const nearest = best(known, (name) => -distanceTo(name));
  return nearest !== null && distanceTo(nearest) <= Math.ceil(nearest.length / 3) ? nearest : null;
}

/** To end a message with. Empty if no known name is near. */
export function suggestion(given: string, known: readonly string[]): string {
  const meant = closestName(given, known);
  return meant === null ? '' : `; did you mean ${quote(meant)}?`;
}

/** Makes `ease_in_quad` and `easeInQuad` the same. */
export function plainSpelling(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}
