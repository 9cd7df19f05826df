/** PMD tells a bone's behaviour by a type, and a knee by its name. Both are put in PMX's terms here. */
import { Vec3 } from '../../../base/math/vec3';
import type { MmdAppend, MmdBone, MmdIkChain, MmdIkLink } from '../document';
import type { PmdReader } from './pmd-reader';

const Type = { UNDER_ROTATION: 5, TWIST: 8, LINKED_ROTATION: 9 };
const KNEE_LIMIT = { lower: new Vec3(-Math.PI, 0, 0), upper: new Vec3(-Math.PI / 360, 0, 0) };
/** PMD's step is in quarters of a radian. */
const STEP_UNIT = 4;

interface BoneRecord {
  readonly name: string;
  readonly parent: number;
  readonly tail: number;
  readonly type: number;
  /** By the type: a bone, or a percentage. */
  readonly parameter: number;
  readonly position: Vec3;
}

function readRecord(reader: PmdReader): BoneRecord {
  return {
    name: reader.text(),
    parent: reader.boneReferences.noteParent(reader.index()),
    tail: reader.index(),
    type: reader.u8(),
    parameter: reader.view.getInt16(reader.take(2), true),
    position: reader.vector(),
  };
}

function readChain(reader: PmdReader, records: readonly BoneRecord[]): MmdIkChain {
  const controller = reader.index();
  const effector = reader.index();
  const length = reader.u8();
  const iterations = reader.unsigned(2);
  const step = STEP_UNIT * reader.looseFloat();
  const links = Array.from({ length }, (): MmdIkLink => {
    const bone = reader.index();
    return { bone, limit: records[bone]?.name.includes('ひざ') ? KNEE_LIMIT : null };
  });
  return { controller, effector, iterations, step, links };
}

function appendOf({ type, tail, parameter }: BoneRecord): MmdAppend | null {
  const turning = { rotation: true, translation: false, isLocal: false };
  if (type === Type.UNDER_ROTATION) return { ...turning, source: parameter, ratio: 1 };
  return type === Type.LINKED_ROTATION ? { ...turning, source: tail, ratio: parameter / 100 } : null;
}

export function readBones(reader: PmdReader): { bones: MmdBone[]; ikChains: MmdIkChain[] } {
  const records = reader.sectionOf('bones', 39, () => readRecord(reader), 2);
  reader.boneReferences.check(records);
  const ikChains = reader.sectionOf('IK chains', 11, () => readChain(reader, records), 2);
  // Chains are solved in the order of their list, and a bone that copies a link waits for its chain.
  const controllerLayers = new Map(ikChains.map(({ controller }, place) => [controller, place + 1]));
  const solvedLayers = new Map(ikChains.flatMap(({ links }) => links.map(({ bone }) => [bone, ikChains.length + 1])));
  const bones = records.map((record, index): MmdBone => {
    const { name, parent, tail, type, position } = record;
    const append = appendOf(record);
    const layer = controllerLayers.get(index) ?? solvedLayers.get(append?.source ?? -1) ?? 0;
    if (layer > ikChains.length) solvedLayers.set(index, layer);
    return {
      name,
      englishName: '',
      position,
      parent,
      layer,
      isAfterPhysics: false,
      tail: tail === 0 || type === Type.LINKED_ROTATION ? -1 : tail,
      append,
      fixedAxis: type === Type.TWIST ? (records[tail]?.position.sub(position).normalize() ?? null) : null,
      localAxes: null,
    };
  });
  return { bones, ikChains };
}
