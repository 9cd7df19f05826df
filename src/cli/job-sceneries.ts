/** The scenery of each take in a job's file, for `preview`. */
import { basename } from 'node:path';
import { findTakes } from '../bake/batch/find-takes';
import { geometryOf } from '../bake/scenery/geometry';
import { SceneryBuilder } from '../bake/scenery/scenery-builder';
import { TumbleboneError } from '../base/errors';
import { quote } from '../base/text';
import { loadModel } from '../formats/model-file';
import type { Model } from '../model/model';
import type { Sceneries } from '../preview/preview';

/** The manifest gives a mesh's path only from the job's folder, which it does not know. So meshes go by their names. */
async function loadMeshes(wanted: readonly string[], given: readonly string[], allowOutsideFiles?: boolean) {
  const meshes = new Map<string, Model>();
  for (const path of given) {
    const names = wanted.filter((name) => name.split(/[\\/]/).at(-1) === basename(path));
    if (names.length === 0)
      throw new TumbleboneError(
        'INVALID_ARGUMENT',
        `No take of this file is known to fall on ${quote(basename(path))}`,
      );
    const mesh = await loadModel(path, { allowOutsideFiles, animations: false });
    for (const name of names) meshes.set(name, mesh);
  }
  return meshes;
}

export async function jobSceneries(
  file: string,
  { scenery: given = [], allowOutsideFiles }: { scenery?: readonly string[]; allowOutsideFiles?: boolean },
): Promise<{ sceneries?: Sceneries; lacking: string[] }> {
  const listed = await findTakes(file);
  const byClip = new Map(listed?.takes.map(({ name, scenery }) => [name, scenery]));
  const wanted = [...new Set([...byClip.values()].flatMap((scenery) => (scenery.type === 'mesh' ? scenery.file : [])))];
  const meshes = await loadMeshes(wanted, given, allowOutsideFiles);
  const { height, metresPerUnit } = listed?.model ?? {};
  if (!height || !metresPerUnit) return { lacking: [] };

  const stage = new SceneryBuilder({ height }, meshes);
  const get: Sceneries['get'] = (clip) => {
    const scenery = byClip.get(clip);
    if (scenery === undefined || (scenery.type === 'mesh' && !meshes.has(scenery.file))) return undefined;
    const solids = stage.solidsOf(scenery);
    // A figure that is held in place would pass through the steps.
    return geometryOf(scenery, listed?.rootMotion === 'in-place' ? { ...solids, shapes: [] } : solids, metresPerUnit);
  };
  return { sceneries: { get }, lacking: wanted.filter((name) => !meshes.has(name)) };
}
