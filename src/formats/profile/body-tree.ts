/** Joins a profile's entries into one tree. */

import { best } from '../../base/lists';
import type { Frame } from '../../base/math/frame';
import { quote } from '../../base/text';
import type { Model } from '../../model/model';
import type { Bone } from '../../model/skeleton';
import { lineageOf } from '../../ragdoll/auto/figure';
import type { Part } from '../../ragdoll/config/part';
import { invalidProfile, nearestName } from './faults';
import type { BodyJson } from './file-format';
import { boneOfBody } from './find-bones';

export interface Entry extends Part {
  readonly json: BodyJson;
  /** Where it stands in the file. */
  readonly path: string;
  parent: Entry | null;
  readonly children: Entry[];
}

const describe = ({ path, bone }: Entry): string => `${path} (${quote(bone.name)})`;

export function entryNamed(model: Model, entries: readonly Entry[], name: string, path: string): Entry {
  const entry = entries.find(({ bone }) => bone.name === name);
  if (entry !== undefined) return entry;
  const names = entries.map(({ bone }) => bone.name);
  // A true bone's name is no misspelling: its body was deleted, and the nearest name is the other side's.
  const isBone = model.getSkeleton().bones.some((bone) => bone.name === name);
  const advice = isBone ? '; add one, or remove this mention of it' : nearestName(name, names);
  throw invalidProfile(`${path} is ${quote(name.slice(0, 100))}, and no body is on that bone${advice}`);
}

function indexedParent(model: Model, entries: readonly Entry[], entry: Entry, index: number): Entry {
  const bone = model.getPhysics() ? model.getPhysics()?.bodies[index]?.bone : model.getSkeleton().boneAtSource(index);
  const parent = entries.find((other) => other.bone === bone);
  if (parent !== undefined) return parent;
  const listed = entries.flatMap((other) => (other === entry ? [] : (other.json.rigid_body ?? [])));
  const nearest = best(listed, (other) => -Math.abs(other - index));
  const advice = nearest === null ? "give the parent's bone by its name" : `the nearest valid value is ${nearest}`;
  throw invalidProfile(`${entry.path}.parent is ${index}, which is not among the bodies; ${advice}`);
}

function parentOf(
  model: Model,
  entries: readonly Entry[],
  byBone: ReadonlyMap<Bone, Entry>,
  entry: Entry,
): Entry | null {
  const { parent = -1, root, rigid_body: index } = entry.json;
  if (parent === index || parent === entry.bone.name) throw invalidProfile(`${entry.path}.parent is the body itself`);
  if (root && parent !== -1) throw invalidProfile(`${entry.path} has both root and a parent; keep one`);
  if (root) return null;
  if (typeof parent === 'string') return entryNamed(model, entries, parent, `${entry.path}.parent`);
  const above = lineageOf(entry.bone).find((bone) => bone !== entry.bone && byBone.has(bone));
  return (above && byBone.get(above)) ?? (parent < 0 ? null : indexedParent(model, entries, entry, parent));
}

function cycleFault(cycle: readonly Entry[]): Error {
  // The skeleton lists parents first, so the link that points farthest down it is the one at fault.
  const culprit = best(cycle, (entry) => (entry.parent?.bone.index ?? 0) - entry.bone.index) ?? cycle[0];
  const names = [...cycle.slice(0, 8), cycle[0]].map(({ bone }) => quote(bone.name)).join(' hangs from ');
  return invalidProfile(`${culprit.path}.parent makes a cycle: ${names}. Remove it, or name a body outside the cycle`);
}

/** Otherwise in the file's order. */
function parentsFirst(entries: readonly Entry[]): Entry[] {
  const ordered = new Set<Entry>();
  for (const entry of entries) {
    const chain: Entry[] = [];
    for (let above: Entry | null = entry; above !== null && !ordered.has(above); above = above.parent) {
      if (chain.includes(above)) throw cycleFault(chain.slice(chain.indexOf(above)));
      chain.push(above);
    }
    for (const link of chain.reverse()) ordered.add(link);
  }
  return [...ordered];
}

function checkOneRoot(entries: readonly Entry[]): void {
  const roots = entries.filter(({ parent }) => parent === null);
  const root = roots.find(({ json }) => json.root) ?? roots.find(({ role }) => role === 'pelvis') ?? roots[0];
  const extra = roots.find((other) => other !== root);
  if (extra === undefined) return;
  const held = entries.filter((entry) => lineageOf(entry).includes(root));
  const { json, bone } = best(held, ({ frame }) => -frame.position.distanceTo(extra.frame.position)) ?? root;
  const nearest = extra.json.rigid_body === undefined ? quote(bone.name) : (json.rigid_body ?? quote(bone.name));
  const problem = `there are ${roots.length} roots, and a ragdoll has one: ${describe(root)} and ${describe(extra)} have no parent`;
  throw invalidProfile(`${problem}. Set ${extra.path}.parent; the nearest body is ${nearest}`);
}

/** Parents first. */
export function buildTree(model: Model, bodies: readonly BodyJson[], frameOf: (bone: Bone) => Frame): Entry[] {
  const byBone = new Map<Bone, Entry>();
  for (const [index, json] of bodies.entries()) {
    const path = `bodies[${index}]`;
    const bone = boneOfBody(model, json, path);
    const rival = byBone.get(bone);
    const key = json.rigid_body === undefined ? 'bone' : 'rigid_body';
    if (rival !== undefined) throw invalidProfile(`${path}.${key} repeats the bone of ${describe(rival)}`);
    byBone.set(bone, { json, path, bone, role: json.role, frame: frameOf(bone), parent: null, children: [] });
  }
  const entries = [...byBone.values()];
  for (const entry of entries.toSorted((a, b) => a.bone.sourceIndex - b.bone.sourceIndex)) {
    entry.parent = parentOf(model, entries, byBone, entry);
    entry.parent?.children.push(entry);
  }
  const ordered = parentsFirst(entries);
  checkOneRoot(ordered);
  return ordered;
}
