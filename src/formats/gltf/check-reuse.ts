/** A small file can use one large accessor many times, and each use is unpacked, so uses are counted. */
import { tallyUpTo } from '../../base/limits';
import { type GltfJson, isReadAtOnce, namedAccessors, TYPE_SIZES } from './json';

const MAX_NUMBERS_AT_LOAD = 250_000_000;
const MAX_NUMBERS_LATER = 1_000_000_000;

/** Takes a file whose indices have been checked. */
export function checkReuse({ accessors = [], animations = [], meshes = [], skins = [] }: GltfJson): void {
  const atLoad = tallyUpTo(MAX_NUMBERS_AT_LOAD, 'numbers in its geometry, skins and clips');
  const later = tallyUpTo(MAX_NUMBERS_LATER, 'numbers in its morph targets and attributes');
  const numbersIn = (index: number | undefined): number =>
    index === undefined ? 0 : accessors[index].count * TYPE_SIZES[accessors[index].type];

  for (const { inverseBindMatrices } of skins) atLoad(numbersIn(inverseBindMatrices));
  for (const { channels = [], samplers } of animations) {
    for (const { sampler } of channels) {
      atLoad(numbersIn(samplers[sampler].input) + numbersIn(samplers[sampler].output));
    }
  }
  for (const { attributes, indices, targets = [] } of meshes.flatMap(({ primitives = [] }) => primitives)) {
    atLoad(numbersIn(indices));
    for (const [name, index] of namedAccessors(attributes)) (isReadAtOnce(name) ? atLoad : later)(numbersIn(index));
    for (const target of targets) for (const index of namedAccessors(target).values()) later(numbersIn(index));
  }
}
