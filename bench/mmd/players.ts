/** Each plays a clip on one model from its first frame, with its own physics. */
import {
  bakeMotion,
  Frame,
  type MmdDocument,
  MmdModelData,
  type Model,
  ModelInstance,
  Quat,
  Vec3,
  VMD_FRAME_RATE,
} from 'tumblebone';
import { millisecondsOf } from '../rounds.js';
import type { AmmoModule } from './ammo.js';
import { BulletWorld, frameInFile } from './bullet-world.js';
import type { Clip } from './scene.js';

const FRAME = 1 / VMD_FRAME_RATE;
const METRES_PER_UNIT = 1 / 12;
/** Bullet is led from the default pose into the first frame in this time, as our warm-up does. */
const EASING_FRAMES = 15;

export interface Playback {
  /** One frame of physics, in which the clip advances or stands still. */
  frame(advances: boolean): void;
  /** In metres, right-handed. */
  frameOf(body: number): Frame;
  close(): void;
}

export interface Player {
  readonly name: string;
  play(model: Model, clip: string): Playback;
  /** The milliseconds that it takes to bake a clip. */
  bake?(model: Model, clip: Clip): number;
}

export function documentOf(model: Model): MmdDocument {
  const data = model.getData();
  if (!(data instanceof MmdModelData)) throw new TypeError('The model is not an MMD model');
  return data.document;
}

/** Between the file's space and ours, either way. */
function mirror({ position: p, rotation: q }: Frame, scale: number): Frame {
  return new Frame(new Vec3(p.x, p.y, -p.z).scale(scale), new Quat(-q.x, -q.y, q.z, q.w));
}

function start(model: Model, clip: string): { instance: ModelInstance; frame(advances: boolean): void } {
  const instance = new ModelInstance(model);
  instance.getPosing().play(clip);
  const frame = (advances: boolean): void => {
    instance.animate(advances ? FRAME : 0);
    instance.evaluatePhysicsFrame(1, FRAME);
  };
  return { instance, frame };
}

/** For each body, a function that gives where its bone has it, in the file's space. */
function seatsOf(instance: ModelInstance): (() => Frame)[] {
  const model = instance.getModel();
  const { bodies, bones } = documentOf(model);
  const pose = instance.getSkeleton();
  return bodies.map((body) => {
    const bone = pose.skeleton.bones.find(({ sourceIndex }) => sourceIndex === body.bone);
    if (bone === undefined) return () => frameInFile(body);
    const offset = new Frame(bones[body.bone].position).relate(frameInFile(body));
    return () =>
      mirror(new Frame(pose.worldPosition(bone), pose.worldRotation(bone)), 1 / METRES_PER_UNIT).compose(offset);
  });
}

export function tumblebonePlayer(engine: string): Player {
  return {
    name: `tumblebone, ${engine}`,
    play(model, clip) {
      const { instance, frame } = start(model, clip);
      const bodies = instance.enablePhysics(null, { engine })?.bodies() ?? [];
      return { frame, frameOf: (body) => bodies[body].frame(), close: () => instance.disablePhysics() };
    },
    bake: (model, { name }) => millisecondsOf(() => bakeMotion(model, name, { engine })),
  };
}

export const RIGID_PLAYER: Player = {
  name: 'No physics',
  play(model, clip) {
    const { instance, frame } = start(model, clip);
    const seats = seatsOf(instance);
    return { frame, frameOf: (body) => mirror(seats[body](), METRES_PER_UNIT), close() {} };
  },
};

function blend(from: Frame, to: Frame, share: number): Frame {
  return new Frame(from.position.lerp(to.position, share), from.rotation.slerp(to.rotation, share));
}

/** The animation and IK are tumblebone's, so that both have the same bones to follow. */
function playInBullet(ammo: AmmoModule, hertz: number, model: Model, clip: string): Playback & { spent(): number } {
  const animation = start(model, clip);
  const [document, seats] = [documentOf(model), seatsOf(animation.instance)];
  const world = new BulletWorld(ammo, document);
  const guides = document.bodies.flatMap(({ mode }, body) => (mode === 0 ? [body] : []));
  let reached = guides.map((body) => frameInFile(document.bodies[body]));
  let milliseconds = 0;

  const travel = (frames: number, advances: boolean): void => {
    milliseconds += millisecondsOf(() => animation.frame(advances));
    const [targets, steps] = [guides.map((body) => seats[body]()), (frames * hertz) / VMD_FRAME_RATE];
    for (let step = 1; step <= steps; step++) {
      for (const [i, body] of guides.entries()) world.lead(body, blend(reached[i], targets[i], step / steps));
      milliseconds += millisecondsOf(() => world.step(1 / hertz));
    }
    reached = targets;
  };
  travel(EASING_FRAMES, false);
  return {
    frame: (advances) => travel(1, advances),
    frameOf: (body) => mirror(world.frameOf(body), METRES_PER_UNIT),
    close: () => world.close(),
    spent: () => milliseconds,
  };
}

/** Its bake is charged for the animation and Bullet's steps alone, which is less than any real one would cost. */
export function bulletPlayer(ammo: AmmoModule, hertz: number): Player {
  return {
    name: `Bullet, ${hertz} Hz`,
    play: (model, clip) => playInBullet(ammo, hertz, model, clip),
    bake(model, { name, frames }) {
      const playback = playInBullet(ammo, hertz, model, name);
      for (let frame = 0; frame < frames; frame++) playback.frame(true);
      playback.close();
      return playback.spent();
    },
  };
}
