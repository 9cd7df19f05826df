/** A glTF character whose clips lie in other files, as Mixamo's, Quaternius's and VRM's do. */
import { parse } from 'node:path';
import { printable } from '../../base/text';
import type { Model } from '../../model/model';
import { blameFile } from '../blame';
import { lendClips } from '../borrow-clips';
import { selectClips } from '../clip-selection';
import { GltfAsset } from './asset';
import { GltfModelConverter, type GltfModelData } from './convert';

/** Exporters give a lone clip a name such as "mixamo.com", so it takes its file's. */
function namesOf({ animationNames, source }: GltfAsset): readonly string[] {
  const fileName = parse(source.path ?? '').name.trim();
  return animationNames.length === 1 && fileName !== '' ? [fileName] : animationNames;
}

/** The assets come with all their clips. Of two clips of one name, the later is kept. */
export async function withAnimationFiles(
  character: GltfAsset,
  files: readonly GltfAsset[],
  selection: boolean | ReadonlySet<string>,
): Promise<Model> {
  const offered = [...character.animationNames, ...files.flatMap(namesOf)];
  const wanted = new Set(await blameFile(character.source.path, async () => selectClips(offered, selection)));
  const own = new Set(character.animationNames.filter((name) => wanted.has(name)));
  const model = GltfModelConverter.convert(
    selection === true ? character : await GltfAsset.open(character.source, own),
  );
  for (const file of files) {
    const lender = GltfModelConverter.convert(file);
    const { path } = file.source;
    const names = namesOf(file).flatMap((name, i): [string, string][] =>
      wanted.has(name) ? [[file.animationNames[i], name]] : [],
    );
    const warnings = await blameFile(path, async () => lendClips(lender, model, new Map(names)));
    (model.getData() as GltfModelData).include(
      lender.getData()?.files ?? [],
      warnings.map((warning) => (path === null ? warning : `${printable(path)}: ${warning}`)),
    );
  }
  return model;
}
