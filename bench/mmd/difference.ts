import { type Frame, type Model, VMD_FRAME_RATE } from 'tumblebone';
import { mean, quantile } from '../statistics.js';
import { documentOf, type Player } from './players.js';
import type { Clip } from './scene.js';

/** Before the clip starts, so that what is compared is not how each was warmed up. */
const RESTING_FRAMES = 3 * VMD_FRAME_RATE;

/** In metres and radians. The high ones are 95th percentiles. */
export interface Difference {
  meanDistance: number;
  highDistance: number;
  meanAngle: number;
  highAngle: number;
}

/** The frame of each body of hair and clothes, in each frame of the clip. Counterweights collide with nothing. */
export function record(player: Player, model: Model, { name, frames }: Clip): Frame[] {
  const bodies = documentOf(model).bodies.flatMap(({ mode, mask }, body) => (mode !== 0 && mask !== 0 ? [body] : []));
  const [playback, recorded] = [player.play(model, name), [] as Frame[]];
  for (let frame = -RESTING_FRAMES; frame < frames; frame++) {
    playback.frame(frame >= 0);
    if (frame >= 0) for (const body of bodies) recorded.push(playback.frameOf(body));
  }
  playback.close();
  return recorded;
}

export function differenceOf(frames: Frame[], reference: Frame[]): Difference {
  const offsets = frames.map((frame, i) => reference[i].relate(frame));
  const distances = offsets.map(({ position }) => position.length());
  const angles = offsets.map(({ rotation }) => rotation.toRotationVector().length());
  return {
    meanDistance: mean(distances),
    highDistance: quantile(distances, 0.95),
    meanAngle: mean(angles),
    highAngle: quantile(angles, 0.95),
  };
}
