/** The files that a job's `output` asks for. */
import type { WarningListener } from '../../base/warnings';
import { checkOutput, encodeClips } from '../../formats/save-model';
import type { Model } from '../../model/model';
import { encodeTakeData, type TableName } from '../measure/tables';
import type { Take } from '../take';
import type { ClipKind, Job } from './job';
import type { LotFile } from './lot';
import type { PreparedModel } from './prepared-model';

const TABLES: readonly TableName[] = ['joints', 'contacts', 'sensors'];

const HOLD_ONE_CLIP: readonly ClipKind[] = ['vrma', 'vmd', 'vpd'];

const kindsOf = ({ clips }: Job['output']) => [...new Set(clips)].filter((kind) => kind !== 'none');

function endingOf(kind: Exclude<ClipKind, 'none'>, model: Model): string {
  const own = model.getData()?.format.startsWith('VRM ') ? '.vrm' : '.glb';
  return { model: own, animation: '.clips.glb', vrma: '.vrma', vmd: '.vmd', vpd: '.vpd', bedrock: '.animation.json' }[
    kind
  ];
}

/** Throws if the model cannot be written in one of the formats. */
export async function checkFormats({ model, maker: { profile } }: PreparedModel, output: Job['output']): Promise<void> {
  for (const kind of kindsOf(output)) await checkOutput(endingOf(kind, model), model, 1, { profile });
}

export async function encodeTakeGroup(
  { model, maker: { profile } }: PreparedModel,
  stem: string,
  takes: readonly Take[],
  output: Job['output'],
  onWarning: WarningListener,
): Promise<(LotFile & { readonly takes: readonly Take[] })[]> {
  if (takes.length === 0) return [];
  const files = [];
  for (const kind of kindsOf(output)) {
    const options = { profile, onWarning, animationOnly: kind === 'animation' };
    const groups = HOLD_ONE_CLIP.includes(kind)
      ? takes.map((take) => ({ stem: take.name, takes: [take] }))
      : [{ stem, takes }];
    for (const group of groups) {
      const name = group.stem + endingOf(kind, model);
      files.push({ name, bytes: await encodeClips(name, model, group.takes, options), takes: group.takes });
    }
  }
  for (const table of TABLES.filter((name) => takes[0].data[name] !== undefined)) {
    const pieces = takes.map((take, i) => Buffer.from(encodeTakeData(take, table, output.tables, { header: i === 0 })));
    files.push({ name: `${stem}.${table}.${output.tables}`, bytes: Buffer.concat(pieces), takes });
  }
  return files;
}
