/** A small file can use one large accessor many times, and each use is unpacked, so uses are counted. */

import { checkCount, tallyUpTo } from '../../base/limits';
import { sum } from '../../base/lists';
import { type GltfJson, isReadAtOnce, namedAccessors, TYPE_SIZES } from './json';
import { subsetLimit } from './vertex-subset';

const MAX_NUMBERS_AT_LOAD = 250_000_000;
const MAX_NUMBERS_LATER = 1_000_000_000;
/** Each has a matrix, even if the file gives none. */
const MAX_JOINTS = 1_000_000;

/** Takes a file whose indices have been checked. */
export function checkReuse(json: GltfJson): void {
  const { accessors = [], animations = [], meshes = [], skins = [] } = json;
  const atLoad = tallyUpTo(MAX_NUMBERS_AT_LOAD, 'numbers in its geometry, skins and clips');
  const later = tallyUpTo(MAX_NUMBERS_LATER, 'numbers in its morph targets and attributes');
  const numbersIn = (index: number | undefined, maxElements = Infinity): number =>
    index === undefined ? 0 : Math.min(accessors[index].count, maxElements) * TYPE_SIZES[accessors[index].type];

  checkCount(sum(skins.map(({ joints = [] }) => joints.length)), MAX_JOINTS, 'joints in its skins');
  for (const { inverseBindMatrices } of skins) atLoad(numbersIn(inverseBindMatrices));
  for (const { channels = [], samplers } of animations) {
    for (const { sampler } of channels) {
      atLoad(numbersIn(samplers[sampler].input) + numbersIn(samplers[sampler].output));
    }
  }
  for (const primitive of meshes.flatMap(({ primitives = [] }) => primitives)) {
    const { attributes, indices, targets = [] } = primitive;
    const kept = subsetLimit(json, primitive) ?? Infinity;
    atLoad(numbersIn(indices));
    for (const [name, index] of namedAccessors(attributes)) {
      const tally = isReadAtOnce(name) ? atLoad : later;
      tally(numbersIn(index, kept));
    }
    for (const target of targets) for (const index of namedAccessors(target).values()) later(numbersIn(index, kept));
  }
}
