import { described, listOf, numberIn, optional, type Read, text, word } from '../../base/json/json-type';
import { Frame } from '../../base/math/frame';
import { Quat } from '../../base/math/quat';
import type { Vec3 } from '../../base/math/vec3';
import { dimension, LENGTH, SPEED } from '../../base/units';
import type { Cloth } from '../../gameplay/cloth/cloth';
import { action, type Feature, isInstanceOf, type Kind, namedThings, type Thing, thing } from '../feature';
import { numberOf, vectorOf } from '../quantity';
import { PLAIN } from '../reading/dimensions';
import { refusal } from '../reading/fault';
import { amount, fields, layer, point, rotation, vector, yes } from '../reading/shapes';
import type { Simulation } from '../simulation';
import { Actor } from './models/actor';

const AREAL_DENSITY = dimension('kg/m^2', '0.25 or "250 g/m^2"', { 'kg/m²': 1, 'g/m^2': 0.001 });

const length = amount(LENGTH, 0);
const PLACE = { position: point, rotation: optional(rotation) };
const WIND = fields({ velocity: vector(SPEED), gust: optional(numberIn(0, 1), 0) });

const WEARER = fields({
  model: text,
  bone: described(
    "The cloth's position is from this bone's, and both it and its rotation are in the model's axes.",
    text,
  ),
  capsules: optional(listOf(fields({ from: text, to: optional(text), radius: length })), []),
});

const DEFINITION = fields({
  ...PLACE,
  width: length,
  height: length,
  pin: optional(word(['top', 'corners', 'left', 'none'])),
  weight: optional(amount(AREAL_DENSITY, 0)),
  bend: optional(numberIn(0, 1)),
  damping: optional(numberIn(0)),
  wind: optional(numberIn(0)),
  friction: optional(numberIn(0)),
  detail: optional(length),
  thickness: optional(length),
  backstop: optional(length),
  swingTop: optional(length),
  swingBottom: optional(length),
  layers: optional(described('Those whose bodies push it.', listOf(layer))),
  ignore: optional(listOf(text), []),
  wearer: optional(WEARER),
});

/** Texture coordinates. */
const LANDMARKS = {
  topLeft: [0, 0],
  top: [0.5, 0],
  topRight: [1, 0],
  left: [0, 0.5],
  middle: [0.5, 0.5],
  right: [1, 0.5],
  bottomLeft: [0, 1],
  bottom: [0.5, 1],
  bottomRight: [1, 1],
} as const;

function verticesOf(cloth: Cloth): Vec3[] {
  const [columns, rows] = [cloth.columns(), cloth.rows()];
  return Array.from({ length: columns * rows }, (_, vertex) =>
    cloth.point((vertex % columns) / (columns - 1), Math.floor(vertex / columns) / (rows - 1)),
  );
}

function extremeHeight(cloth: Cloth, pick: (a: number, b: number) => number): number {
  return verticesOf(cloth).reduce((extreme, { y }) => pick(extreme, y), cloth.point(0, 0).y);
}

const CLOTH: Kind<Cloth> = {
  noun: 'cloth',
  members: (cloth) => ({
    ...Object.fromEntries(
      Object.entries(LANDMARKS).map(([name, [u, v]]) => [name, vectorOf(LENGTH, () => cloth.point(u, v))]),
    ),
    stretch: numberOf(PLAIN, () => cloth.stretch()),
    lowest: numberOf(LENGTH, () => extremeHeight(cloth, Math.min)),
    highest: numberOf(LENGTH, () => extremeHeight(cloth, Math.max)),
  }),
  actions: {
    pin: action(fields(PLACE), (cloth, frame) => cloth.pin(frame)),
    teleport: action(fields(PLACE), (cloth, frame) => cloth.teleport(frame)),
    push: action(fields({ point, radius: length, velocity: vector(SPEED) }), (cloth, given) =>
      cloth.push(given.point, given.radius, given.velocity),
    ),
    swingScale: action(numberIn(0), (cloth, scale) => cloth.setSwingScale(scale)),
    wind: action(WIND, (cloth, { velocity, gust }, { world }) =>
      (cloth.constructor as typeof Cloth).setWind(world, velocity, gust),
    ),
    remove: action(yes, (cloth) => cloth.close()),
  },
  absence: (cloth) => (cloth.closed() ? 'has been removed' : null),
  draw(cloth, pen) {
    const [vertices, columns] = [verticesOf(cloth), cloth.columns()];
    for (const [index, vertex] of vertices.entries()) {
      if (index % columns > 0) pen(vertices[index - 1], vertex);
      if (index >= columns) pen(vertices[index - columns], vertex);
    }
  },
};

function actorNamed(name: string, simulation: Simulation): Actor {
  const { kind, subject } = simulation.thing(name);
  if (subject instanceof Actor) return subject;
  throw refusal(`a wearer must be a model, not a ${kind.noun}`);
}

/** Only the bone's position counts, so that a cape does not twist with every stride. */
function frameOn(actor: Actor, bone: string, offset: Frame): Frame {
  return new Frame(actor.boneFrame(bone).position, actor.instance.placement().rotation).compose(offset);
}

async function makeCloth(given: Read<typeof DEFINITION>, simulation: Simulation): Promise<Thing> {
  const { Cloth } = await import('../../gameplay/cloth/cloth');
  const { position, rotation = Quat.IDENTITY, layers, ignore, wearer, ...rest } = given;
  const place = new Frame(position, rotation);
  const onWarning = (message: string): void => simulation.surroundings.warn(message);
  const hang = (frame: Frame): Cloth => {
    const cloth = new Cloth(simulation.world, { ...rest, mask: layers, onWarning }, frame);
    cloth.ignore(ignore.flatMap((name) => simulation.solids(name)()));
    return cloth;
  };
  if (wearer === undefined) return thing(CLOTH, hang(place));

  const actor = actorNamed(wearer.model, simulation);
  const bone = actor.boneName(wearer.bone);
  const cloth = hang(frameOn(actor, bone, place));
  const nameOf = (name: string): string => (actor.instance.anchorTransform(name) ? name : actor.boneName(name));
  for (const { from, to = from, radius } of wearer.capsules) cloth.addCapsule(nameOf(from), nameOf(to), radius);
  simulation.beforeStep(() => {
    if (cloth.closed()) return;
    cloth.pin(frameOn(actor, bone, place));
    cloth.follow(actor.instance);
  });
  return thing(CLOTH, cloth);
}

export const cloths: Feature = {
  ...namedThings('cloth', 'Sheets of cloth, by name.', DEFINITION, makeCloth),
  kinds: [CLOTH],
  adopt: (object) => (isInstanceOf<Cloth>('Cloth', object) ? thing(CLOTH, object) : null),
};

export const wind: Feature<Read<typeof WIND>> = {
  key: 'wind',
  shape: described('What blows on every sheet of cloth.', WIND),
  kinds: [],
  async build({ velocity, gust }, { world }) {
    const { Cloth } = await import('../../gameplay/cloth/cloth');
    Cloth.setWind(world, velocity, gust);
  },
};
