/** Characters in snapshots. docs/snapshot-format.md gives the layout. */
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { type ByteReader, badSnapshot } from '../../physics/snapshot/bytes';
import type { SnapshotSection } from '../../physics/snapshot/sections';
import { CharacterSlot, type Crowd, crowds, slotOf } from './crowd';
import { checkRow, FIELD, ROW_SIZE } from './fields';

interface SavedCharacter {
  readonly key: number;
  readonly body: GenericRigidBody;
  readonly row: Float64Array;
}

function readCharacter(input: ByteReader, bodyById: (id: number) => GenericRigidBody): SavedCharacter {
  const key = input.id();
  const body = bodyById(input.id());
  const { role, type } = body.definition;
  if (role !== 'body' || type !== 'kinematic') throw badSnapshot("a character's body is not kinematic");
  const row = new Float64Array(ROW_SIZE);
  for (let at = FIELD.radius; at < ROW_SIZE; at++) row[at] = input.f64();
  checkRow(row);
  return { key, body, row };
}

/** A character whose height has changed since comes back with another body, so the key decides where that cannot. */
function restoreSlots(crowd: Crowd, saved: readonly SavedCharacter[]): void {
  const slotsByKey = new Map(crowd.lastSlots().map((slot) => [slot.key, slot]));
  crowd.clear();
  for (const { key, body, row } of saved) {
    const owner = slotOf(body);
    const slot = owner?.crowd === crowd && owner.key === key ? owner : slotsByKey.get(key);
    crowd.add(slot ?? new CharacterSlot(crowd, body, key), body, row);
  }
}

export const CHARACTERS_SECTION: SnapshotSection = {
  name: 'characters',
  isHashed: true,
  write(core, out) {
    for (const slot of crowds.existing(core)?.slots() ?? []) {
      const { rows } = slot.crowd;
      out.id(slot.key);
      out.id(rows[slot.at + FIELD.body]);
      for (let at = FIELD.radius; at < ROW_SIZE; at++) out.f64(rows[slot.at + at]);
    }
  },
  read(core, input, bodyById) {
    const saved: SavedCharacter[] = [];
    while (input.left() > 0) saved.push(readCharacter(input, bodyById));
    const areDistinct = (by: keyof SavedCharacter): boolean =>
      new Set(saved.map((each) => each[by])).size === saved.length;
    if (!areDistinct('key') || !areDistinct('body')) throw badSnapshot('a character is in it twice');
    return () => (saved.length > 0 ? restoreSlots(crowds.of(core), saved) : crowds.existing(core)?.clear());
  },
};
