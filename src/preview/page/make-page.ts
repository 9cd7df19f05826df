import { sum } from '../../base/lists';
import type { EncodedImage } from '../../model/meshes/material';
import type { Model } from '../../model/model';
import { SkeletonPose } from '../../model/skeleton-pose';
import { chooseClips } from '../clip-choice';
import { Framing, viewDirection } from '../framing';
import { playbacksOf } from '../playback';
import type { PageOptions, ViewerPage } from '../preview';
import { collidersOf } from '../solids';
import { readFinishes } from '../textures';
import { pageMarkup } from './markup';
import { MAX_SHOW_BYTES, packShow, tooLarge } from './pack-show';
import { recordTake } from './record-take';
import type { ShowImage } from './show';
import { showMesh } from './show-mesh';
import { readViewer } from './viewer';

const USUAL_TAKES = 100;

/** Images that no browser decodes. */
const FOREIGN_IMAGE = /ktx|tga|dds/;

export async function makePage(model: Model, options: PageOptions): Promise<ViewerPage> {
  const chosen = chooseClips(model, options, () => USUAL_TAKES);
  const playbacks = playbacksOf(model, chosen.clips);
  const framing = new Framing(model);
  const skeleton = model.getSkeleton();

  const morphs = framing.meshes.flatMap((mesh) =>
    (mesh.morphTargets ?? []).flatMap((target) => {
      const deltas = target.deltas.get('POSITION');
      return deltas === undefined ? [] : { mesh, target, deltas };
    }),
  );
  const targets = morphs.map(({ target }) => target);
  let takeBytes = 0;
  const takes = playbacks.map((playback) => {
    const take = recordTake(playback, framing, targets, framing.sceneryFor(playback, options));
    const arrays = [take.scenery.positions, take.scenery.triangles, ...take.tracks.map(({ values }) => values)];
    takeBytes += sum(arrays.map(({ byteLength }) => byteLength));
    if (takeBytes > MAX_SHOW_BYTES) throw tooLarge();
    return take;
  });
  const moved = new Set(
    takes.flatMap(({ tracks }) => tracks.filter(({ path }) => path === 'morph').map(({ target }) => target)),
  );

  const images: ShowImage[] = [];
  const { finishes, warnings } = await readFinishes(framing.meshes, ({ mimeType, bytes }: EncodedImage) => {
    if (FOREIGN_IMAGE.test(mimeType)) throw new Error(`it is ${mimeType}, which browsers do not read`);
    return images.push({ mimeType, bytes }) - 1;
  });
  const rest = new SkeletonPose(model);
  const meshes = framing.meshes.map((mesh, i) => {
    const own = [...moved].filter((id) => morphs[id].mesh === mesh);
    return showMesh(
      mesh,
      finishes[i],
      own.map((id) => ({ id, deltas: morphs[id].deltas.values })),
      rest,
    );
  });

  const show = packShow({
    title: options.title ?? 'Preview',
    size: framing.size,
    gridStep: framing.gridStep,
    view: viewDirection(model, options.view).toArray(),
    parents: Int32Array.from(skeleton.bones, ({ parent }) => parent?.index ?? -1),
    restPose: Float32Array.from(skeleton.restPose),
    images,
    meshes,
    colliders: collidersOf(options.colliders, skeleton).map((collider) => ({ ...collider, bone: collider.bone.index })),
    showColliders: options.showColliders ?? true,
    takes,
  });
  return {
    html: pageMarkup(await readViewer(), show),
    takes: playbacks.map(({ clip, duration }) => ({ clip: clip?.name ?? null, duration })),
    warnings: [...chosen.warnings, ...warnings],
  };
}
