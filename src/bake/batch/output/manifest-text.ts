/** The manifest and its table, in pieces, since a million takes do not fit in memory. */
import { csvLine } from '../../measure/tables';
import type { BakeManifest, ManifestModel, ManifestTake } from './manifest';

export interface ListedModel {
  readonly head: Omit<ManifestModel, 'takes'>;
  /** Its takes, as lines of JSON, a lot at a time. */
  lines(): AsyncIterable<readonly string[]>;
}

/** An object's JSON, left open at a last key that is a list. */
const opening = (head: object, key: string): string => `${JSON.stringify(head).slice(0, -1)},"${key}":[`;

/** Each model and each take begins a line. */
export async function* manifestJson(
  head: Omit<BakeManifest, 'models'>,
  models: readonly ListedModel[],
): AsyncGenerator<string> {
  yield opening(head, 'models');
  for (const [index, model] of models.entries()) {
    yield `${index > 0 ? ',' : ''}\n${opening(model.head, 'takes')}`;
    let separator = '\n';
    for await (const lines of model.lines()) {
      if (lines.length === 0) continue;
      yield separator + lines.join(',\n');
      separator = ',\n';
    }
    yield '\n]}';
  }
  yield '\n]}\n';
}

const COLUMNS: Readonly<Record<string, (take: ManifestTake) => string | number | null>> = {
  take: ({ name }) => name,
  number: ({ number }) => number,
  file: ({ files }) => files[0] ?? null,
  duration: ({ duration }) => duration,
  releaseTime: ({ releaseTime }) => releaseTime,
  clip: ({ start }) => start.clip,
  at: ({ start }) => start.at,
  part: ({ blow }) => blow.part,
  direction: ({ blow }) => blow.direction,
  strength: ({ blow }) => blow.strength,
  style: ({ style }) => style,
  scenery: ({ scenery }) => scenery.type,
  secondsToRest: ({ secondsToRest }) => secondsToRest,
  landing: ({ landing }) => landing,
  impacts: ({ impacts }) => impacts.length,
  penetration: ({ quality }) => quality.penetration,
  jointGap: ({ quality }) => quality.jointGap,
  limitViolation: ({ quality }) => quality.limitViolation,
  rejection: ({ rejection }) => rejection?.reason ?? null,
};

export async function* manifestCsv(
  models: readonly ListedModel[],
  onTake: (model: ListedModel, take: ManifestTake) => void,
): AsyncGenerator<string> {
  yield csvLine(['model', ...Object.keys(COLUMNS)]);
  for (const model of models) {
    for await (const lines of model.lines()) {
      const takes = lines.map((line): ManifestTake => JSON.parse(line));
      for (const take of takes) onTake(model, take);
      yield takes
        .map((take) => csvLine([model.head.name, ...Object.values(COLUMNS).map((cell) => cell(take))]))
        .join('');
    }
  }
}
