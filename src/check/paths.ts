/** A path names a thing and then its members, as in `knight.bone(hand.L).position.y`. */
import { quote } from '../base/text';
import { ANGLE } from '../base/units';
import type { Members, Thing } from './feature';
import { Absent, flagOf, NotANumber, numberOf, numbersOf, type Quantity } from './quantity';
import { oneOf, refusal } from './reading/fault';
import { NAME } from './reading/shapes';
import type { Simulation } from './simulation';

/** It may hold one more pair of brackets, and needs quotes for any others. */
const ARGUMENT = String.raw`\((?:"[^"]*"|'[^']*'|(?:[^()]|\([^()]*\))*)\)`;
const STEP = new RegExp(String.raw`\.(${NAME})(${ARGUMENT})?`, 'gu');

export const PATH = String.raw`${NAME}(?:\.${NAME}(?:${ARGUMENT})?)+`;

const WHOLE_PATH = new RegExp(`^(?:${PATH}|${NAME})$`, 'u');

export function isPath(text: string): boolean {
  return WHOLE_PATH.test(text);
}

export function rootOf(path: string): string {
  return path.split('.')[0];
}

function membersOf(parent: Thing | Quantity, simulation: Simulation): Members {
  if (parent.type === 'thing') {
    const { kind, subject } = parent;
    const exists = { ...flagOf(() => kind.absence?.(subject) === null), outlastsItsThing: () => true };
    const members = kind.members(subject, simulation);
    return kind.absence ? { ...members, exists } : members;
  }
  if (parent.type === 'rotation') return { angle: numberOf(ANGLE, () => parent.read().toRotationVector().length()) };
  if (parent.type !== 'vector') return {};
  const { dimension } = parent;
  return {
    x: numberOf(dimension, () => parent.read().x),
    y: numberOf(dimension, () => parent.read().y),
    z: numberOf(dimension, () => parent.read().z),
    length: numberOf(dimension, () => parent.read().length()),
  };
}

function memberOf(members: Members, name: string, brackets: string | undefined): Thing | Quantity {
  const member = members[name];
  if (typeof member !== 'function') {
    if (brackets !== undefined) throw refusal(`${quote(name)} takes no brackets`);
    return member;
  }
  const argument = (brackets ?? '')
    .slice(1, -1)
    .trim()
    .replace(/^(["'])(.*)\1$/, '$2');
  if (argument === '') throw refusal(`${quote(name)} needs a name in brackets, as in ${name}(NAME)`);
  return member(argument);
}

export function checkPresent(path: string, { kind, subject }: Thing): void {
  const absence = kind.absence?.(subject) ?? null;
  if (absence !== null) throw new Absent(`${path} ${absence}`);
}

function guarded(quantity: Quantity, path: string, owners: readonly (readonly [string, Thing])[]): Quantity {
  const read = (): unknown => {
    if (!quantity.outlastsItsThing?.()) for (const [name, owner] of owners) checkPresent(name, owner);
    const value = quantity.read();
    if (numbersOf({ ...quantity, read: () => value } as Quantity).some(Number.isNaN))
      throw new NotANumber(`${path} is NaN`);
    return value;
  };
  return { ...quantity, read } as Quantity;
}

export function followPath(path: string, simulation: Simulation): Thing | Quantity {
  if (!isPath(path)) throw refusal(`${quote(path)} is not a name, or a path such as crate.position.y`);
  let followed = rootOf(path);
  let found: Thing | Quantity = simulation.things.get(oneOf('name', followed, [...simulation.things.keys()])) as Thing;
  const owners: [string, Thing][] = [];
  for (const [step, name, brackets] of path.matchAll(STEP)) {
    if (found.type === 'thing') owners.push([followed, found]);
    const members = membersOf(found, simulation);
    found = memberOf(members, oneOf(`quantity of ${followed} called`, name, Object.keys(members)), brackets);
    if (found.type !== 'thing' && found.update) simulation.afterStep(found.update);
    followed += step;
  }
  return found.type === 'thing' ? found : guarded(found, path, owners);
}
