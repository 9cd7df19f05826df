import type { MmdAppend, MmdBone, MmdIkChain, MmdIkLink } from '../document';
import type { PmxReader } from './pmx-reader';

const Flag = {
  TAIL_IS_BONE: 0x1,
  IK: 0x20,
  LOCAL_APPEND: 0x80,
  APPENDS_ROTATION: 0x100,
  APPENDS_TRANSLATION: 0x200,
  FIXED_AXIS: 0x400,
  LOCAL_AXES: 0x800,
  AFTER_PHYSICS: 0x1000,
  OUTSIDE_PARENT: 0x2000,
};

function readAppend(reader: PmxReader, flags: number): MmdAppend | null {
  const rotation = (flags & Flag.APPENDS_ROTATION) !== 0;
  const translation = (flags & Flag.APPENDS_TRANSLATION) !== 0;
  if (!rotation && !translation) return null;
  const isLocal = (flags & Flag.LOCAL_APPEND) !== 0;
  return { source: reader.index('bone'), ratio: reader.looseFloat(), rotation, translation, isLocal };
}

function readLink(reader: PmxReader): MmdIkLink {
  return {
    bone: reader.index('bone'),
    limit: reader.u8() === 0 ? null : { lower: reader.looseVector(), upper: reader.looseVector() },
  };
}

function readChain(reader: PmxReader, controller: number): MmdIkChain {
  return {
    controller,
    effector: reader.index('bone'),
    iterations: reader.i32(),
    step: reader.looseFloat(),
    links: reader.list(2, () => readLink(reader)),
  };
}

export function readBones(reader: PmxReader): { bones: MmdBone[]; ikChains: MmdIkChain[] } {
  const ikChains: MmdIkChain[] = [];
  const bones = reader.sectionOf('bones', 28, (index): MmdBone => {
    const place = {
      ...reader.names(),
      position: reader.vector(),
      parent: reader.boneReferences.noteParent(reader.index('bone')),
      layer: reader.i32(),
    };
    const flags = reader.unsigned(2);
    const bone = {
      ...place,
      isAfterPhysics: (flags & Flag.AFTER_PHYSICS) !== 0,
      tail: flags & Flag.TAIL_IS_BONE ? reader.index('bone') : reader.looseVector(),
      append: readAppend(reader, flags),
      fixedAxis: flags & Flag.FIXED_AXIS ? reader.looseVector() : null,
      localAxes: flags & Flag.LOCAL_AXES ? { x: reader.looseVector(), z: reader.looseVector() } : null,
    };
    if (flags & Flag.OUTSIDE_PARENT) reader.take(4);
    if (flags & Flag.IK) ikChains.push(readChain(reader, index));
    return bone;
  });
  reader.boneReferences.check(bones);
  return { bones, ikChains };
}
