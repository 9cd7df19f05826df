import type { Model } from '../../model/model';
import { chooseClips } from '../clip-choice';
import { Framing, viewDirection } from '../framing';
import { type Playback, playbacksOf } from '../playback';
import type { ContactSheet, SheetOptions } from '../preview';
import { collidersOf } from '../solids';
import { readFinishes } from '../textures';
import { decodeBitmap } from './bitmap';
import { axesToward, frameTake } from './camera';
import { Canvas } from './canvas';
import { CellPainter } from './cell-painter';
import { layOut } from './layout';
import { chooseMoments } from './moments';
import { Paint } from './paint';
import { colliderSurface, meshSurface, scenerySurface } from './surfaces';

const USUAL_COLUMNS = 7;
const USUAL_ROWS = 12;
const USUAL_CELL_SIZE = 224;
const LONE_CELL_SIZE = 640;

const TITLE_INK = [31, 38, 51];
const TIME_INK = [88, 98, 116];

/** The least that a cell covers, as a share of the figure's size. Poses get more, so that they share one scale. */
const LEAST_VIEW = { moving: 0.2, still: 0.9 };

function isStill({ duration }: Playback): boolean {
  return duration === 0;
}

export async function drawSheet(model: Model, options: SheetOptions): Promise<ContactSheet> {
  const { columns = USUAL_COLUMNS } = options;
  const chosen = chooseClips(model, options, (found) =>
    found.some((clip) => clip.duration() > 0) ? USUAL_ROWS : USUAL_ROWS * columns,
  );
  const playbacks = playbacksOf(model, chosen.clips).sort((a, b) => Number(isStill(a)) - Number(isStill(b)));
  const cellCounts = playbacks.map((playback) => (isStill(playback) ? 1 : columns));
  const { cellSize = cellCounts.length === 1 && cellCounts[0] === 1 ? LONE_CELL_SIZE : USUAL_CELL_SIZE } = options;
  const { width, height, pitch, textScale: scale, corners } = layOut(cellCounts, columns, cellSize);

  const framing = new Framing(model);
  const { finishes, warnings } = await readFinishes(framing.meshes, (image) => decodeBitmap(image, 3 * cellSize));
  const paints = framing.meshes.map(({ attributes }, i) => new Paint(finishes[i], attributes?.get('COLOR_0')));
  const colliders = collidersOf(options.colliders, model.getSkeleton());
  const axes = axesToward(viewDirection(model, options.view));
  const [canvas, painter] = [new Canvas(width, height), new CellPainter(cellSize)];
  const timeStyle = { scale: Math.max(1, 0.85 * scale), ink: TIME_INK, maxWidth: cellSize - 8 * scale };

  const takes = playbacks.map((playback, take) => {
    const { left, top } = corners[take];
    const times = chooseMoments(playback, cellCounts[take]);
    const outlines = times.map((seconds) => framing.outline(playback.poseAt(seconds), [axes.right, axes.up]));
    const cameras = frameTake(outlines, axes, framing.size * LEAST_VIEW[isStill(playback) ? 'still' : 'moving']);
    const scenery = framing.sceneryFor(playback, options);
    const ground = { height: scenery.groundLevel, gridStep: framing.gridStep, figureSize: framing.size };
    const maxWidth = times.length * pitch - 6 * scale;
    canvas.write(playback.title, left + 1, top - 5 * scale, { scale, ink: TITLE_INK, maxWidth });

    const cells = times.map((seconds, column) => {
      const pose = playback.poseAt(seconds);
      const pixels = painter.paint({
        camera: cameras[column],
        ground,
        scenery: scenery.triangles.length > 0 ? scenerySurface(scenery) : null,
        figure: framing.meshes.map((mesh, i) => meshSurface(mesh, paints[i], pose)),
        colliders: colliders.map((collider) => colliderSurface(collider, pose)),
      });
      const cell = { seconds, left: left + column * pitch, top };
      canvas.paste(pixels, cellSize, cell.left, top);
      if (!isStill(playback))
        canvas.write(`${seconds.toFixed(2)} s`, cell.left + 4 * scale, top + 11 * scale, timeStyle);
      return cell;
    });
    return { clip: playback.clip?.name ?? null, cells };
  });
  return { png: canvas.toPng(), width, height, cellSize, takes, warnings: [...chosen.warnings, ...warnings] };
}
