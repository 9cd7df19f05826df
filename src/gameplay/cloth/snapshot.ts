/** The section "cloth". docs/snapshot-format.md gives its layout. */
import { checkInteger, checkName, checkNumber } from '../../base/checks';
import { Frame } from '../../base/math/frame';
import { isWithin } from '../../base/math/vec3';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { MAX_IGNORED_BODIES } from '../../physics/limits';
import { type ByteReader, type ByteWriter, badSnapshot, encode, sameBytes } from '../../physics/snapshot/bytes';
import type { SnapshotSection } from '../../physics/snapshot/sections';
import type { WorldCore } from '../../physics/world/world-core';
import { CALM, clothSystems, readWind } from './cloth-system';
import {
  type ClothDefinition,
  checkSide,
  MAX_CAPSULES,
  MAX_SIZE,
  MAX_SWING_SCALE,
  NUMBER_NAMES,
  PINS,
  readNumbers,
} from './definition';
import { NativeCloth, stateSizeOf } from './native-cloth';
import { Sheet } from './sheet';
import type { WornCapsule } from './wearer';

const VERSION = 1;

interface SavedSheet {
  readonly sheet: Sheet;
  settle(): void;
}

function writeDefinition(out: ByteWriter, definition: ClothDefinition): void {
  out.choice(PINS, definition.pin);
  for (const count of [definition.columns, definition.rows, definition.mask.low, definition.mask.high]) out.u32(count);
  for (const name of NUMBER_NAMES) out.f64(definition[name]);
}

function readDefinition(input: ByteReader): ClothDefinition {
  return {
    pin: input.choice(PINS),
    columns: checkSide(input.u32()),
    rows: checkSide(input.u32()),
    mask: { low: input.u32(), high: input.u32() },
    ...readNumbers(() => input.f64()),
  };
}

function isSameDefinition(a: ClothDefinition, b: ClothDefinition): boolean {
  const bytesOf = (definition: ClothDefinition): Uint8Array => encode((out) => writeDefinition(out, definition));
  return sameBytes(bytesOf(a), bytesOf(b));
}

function writeSheet(out: ByteWriter, sheet: Sheet): void {
  const { definition, addon } = sheet.native;
  out.u32(sheet.id);
  writeDefinition(out, definition);
  out.f64(sheet.swingScale);
  const ignoredIds = sheet.ignoredIds();
  out.u32(ignoredIds.length);
  for (const id of ignoredIds) out.id(id);
  out.u32(sheet.capsules.length);
  for (const { boneA, boneB, radius } of sheet.capsules) {
    for (const name of [boneA, boneB]) out.text(name);
    out.f64(radius);
  }
  const state = new Uint8Array(stateSizeOf(definition));
  addon.saveState(state);
  out.bytes(state);
}

function readCapsule(input: ByteReader): WornCapsule {
  const readName = (): string => checkName(input.text(), "a capsule's bone");
  return { boneA: readName(), boneB: readName(), radius: checkNumber(input.f64(), "a capsule's radius", 0, MAX_SIZE) };
}

function readSheet(
  core: WorldCore,
  id: number,
  input: ByteReader,
  bodyById: (id: number) => GenericRigidBody,
): SavedSheet {
  const definition = readDefinition(input);
  const swingScale = checkNumber(input.f64(), "a cloth's swing scale", 0, MAX_SWING_SCALE);
  const ignored = input.list("a cloth's ignored bodies", [0, MAX_IGNORED_BODIES], () => bodyById(input.id()));
  const capsules = input.list("a cloth's capsules", [0, MAX_CAPSULES], () => readCapsule(input));
  const state = input.bytes(stateSizeOf(definition));
  const holders = clothSystems.existing(core)?.holdersOf(id) ?? [];
  const known = holders.find((each) => isSameDefinition(each.native.definition, definition));
  const native = known?.isClosed === false ? known.native : new NativeCloth(core.native, definition, new Frame());
  if (!native.addon.acceptsState(state)) throw badSnapshot("a cloth's state is out of range");
  const sheet = known ?? new Sheet(core, id, native);
  return {
    sheet,
    settle() {
      native.addon.restoreState(state);
      Object.assign(sheet, { native, isClosed: false, swingScale, ignored, capsules, revision: sheet.revision + 1 });
    },
  };
}

export const CLOTH_SECTION: SnapshotSection = {
  name: 'cloth',
  isHashed: true,
  write(core, out) {
    const system = clothSystems.existing(core);
    if (system === undefined) return;
    const { lastId, wind, sheets } = system;
    if (lastId === 0 && isWithin(wind.velocity, 0) && wind.gust === 0) return;
    out.u8(VERSION);
    out.u32(lastId);
    out.vector(wind.velocity);
    out.f64(wind.gust);
    for (const sheet of sheets) writeSheet(out, sheet);
  },
  read(core, input, bodyById) {
    const isEmpty = input.left() === 0;
    if (isEmpty && clothSystems.existing(core) === undefined) return () => {};
    if (!isEmpty && input.u8() !== VERSION) throw badSnapshot('its cloth is of a later release');
    const lastId = isEmpty ? 0 : input.u32();
    const wind = isEmpty ? CALM : readWind(input.vector(), input.f64());
    const saved: SavedSheet[] = [];
    for (let id = 0; input.left() > 0; ) {
      id = checkInteger(input.u32(), "a cloth's id", id + 1, lastId);
      saved.push(readSheet(core, id, input, bodyById));
    }
    return () => {
      for (const { settle } of saved) settle();
      Object.assign(clothSystems.of(core), { lastId, wind }).setSheets(saved.map(({ sheet }) => sheet));
    };
  },
};
