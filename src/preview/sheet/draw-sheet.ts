import type { Model } from '../../model/model';
import { chooseClips } from '../clip-choice';
import { Playback } from '../playback';
import type { ContactSheet, SheetSettings } from '../preview';
import { collidersOf } from '../solids';
import { figurePoints, Stage, viewDirection } from '../stage';
import { axesToward, frameTake, outlineOf } from './camera';
import { Canvas } from './canvas';
import { CellPainter } from './cell-painter';
import { layOut } from './layout';
import { chooseMoments } from './moments';
import { readPaints } from './paint';
import { boneSurfaces, colliderSurface, meshSurface } from './surfaces';

const USUAL_ROWS = 12;

const TITLE_INK = [31, 38, 51];
const NOTE_INK = [98, 108, 126];

/** As shares of the figure's size. A curled-up figure is drawn no larger than this allows, so that poses compare. */
const LEAST_VIEW = 0.9;
const BONE_RADIUS = 0.009;

export async function drawSheet(model: Model, settings: SheetSettings): Promise<ContactSheet> {
  const { columns, cellSize, view, colliders: profile } = settings;
  const { clips, warnings } = chooseClips(model, settings, (found) =>
    found.some((clip) => clip.duration() > 0) ? USUAL_ROWS : USUAL_ROWS * columns,
  );
  const playbacks = (clips.length > 0 ? clips : [null])
    .map((clip) => new Playback(model, clip))
    .sort((a, b) => Number(a.duration === 0) - Number(b.duration === 0));
  const cellCounts = playbacks.map(({ duration }) => (duration > 0 ? columns : 1));
  const { width, height, pitch, textScale: scale, corners } = layOut(cellCounts, columns, cellSize);

  const meshes = model.getMeshes().filter(({ triangles }) => triangles.length > 0);
  const { paints, warnings: textureWarnings } = await readPaints(meshes, 3 * cellSize);
  const colliders = profile === undefined ? [] : collidersOf(profile, model.getSkeleton());
  const stage = new Stage(model);
  const axes = axesToward(viewDirection(model, view));
  const [canvas, painter] = [new Canvas(width, height), new CellPainter(cellSize)];

  const takes = playbacks.map((playback, take) => {
    const { left, top } = corners[take];
    const times = chooseMoments(playback, cellCounts[take]);
    const outlines = times.map((seconds) => outlineOf(figurePoints(model, playback.poseAt(seconds)), axes));
    const cameras = frameTake(outlines, axes, LEAST_VIEW * stage.size);
    const ground = { height: stage.groundFor(playback.clip), gridStep: stage.gridStep, figureSize: stage.size };
    const title = playback.clip?.name ?? 'default pose';
    canvas.write(title, left + 1, top - 5 * scale, {
      scale,
      ink: TITLE_INK,
      maxWidth: times.length * pitch - 6 * scale,
    });

    const cells = times.map((seconds, column) => {
      const pose = playback.poseAt(seconds);
      const skin = meshes.map((mesh, i) => meshSurface(mesh, paints[i], pose));
      const pixels = painter.paint({
        camera: cameras[column],
        ground,
        figure: skin.length > 0 ? skin : boneSurfaces(pose, BONE_RADIUS * stage.size),
        colliders: colliders.map((collider) => colliderSurface(collider, pose)),
      });
      const x = left + column * pitch;
      canvas.paste(pixels, cellSize, x, top);
      const style = { scale: Math.max(1, 0.85 * scale), ink: NOTE_INK, maxWidth: cellSize - 8 * scale };
      if (playback.duration > 0) canvas.write(`${seconds.toFixed(2)} s`, x + 4 * scale, top + 11 * scale, style);
      return { seconds, left: x, top };
    });
    return { clip: playback.clip?.name ?? null, cells };
  });
  return { png: canvas.toPng(), width, height, cellSize, takes, warnings: [...warnings, ...textureWarnings] };
}
