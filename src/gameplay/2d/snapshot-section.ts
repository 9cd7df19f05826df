/** The `2d` section of a snapshot. docs/snapshot-format.md gives its layout. Joints need nothing there. */
import { isDeepStrictEqual } from 'node:util';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { type ByteReader, type ByteWriter, badSnapshot } from '../../physics/snapshot/bytes';
import type { SnapshotSection } from '../../physics/snapshot/sections';
import { Body2D, type Traits } from './body-2d';
import { Categories, MAX_MIXED_CATEGORIES } from './categories';
import { adoptJoint } from './joint-2d';
import { checkScale, Pixels } from './pixels';
import { box, CHAIN_POINTS, capsule, chain, circle, MAX_SHAPES, polygon, type Shape2D } from './shapes';
import { type Vec2, ZERO } from './vec2';
import { checkDensity, checkMaterial, WorldState2D } from './world-state';

// This list is the format.
const SHAPES = ['box', 'circle', 'capsule', 'polygon', 'chain'] as const;

function writeNumbers(out: ByteWriter, ...numbers: number[]): void {
  for (const number of numbers) out.f64(number);
}

function writePoints(out: ByteWriter, points: readonly Readonly<Vec2>[]): void {
  out.u32(points.length);
  for (const { x, y } of points) writeNumbers(out, x, y);
}

function writeShape(out: ByteWriter, shape: Shape2D): void {
  out.choice(SHAPES, shape.type);
  if ('center' in shape) writeNumbers(out, shape.center.x, shape.center.y);
  if (shape.type === 'box') writeNumbers(out, shape.width, shape.height, shape.angle);
  if (shape.type === 'capsule') out.f64(shape.height);
  if ('radius' in shape) out.f64(shape.radius);
  if ('points' in shape) writePoints(out, shape.points);
  if (shape.type === 'chain') out.flag(shape.looped);
}

function readShape(input: ByteReader, pixels: Pixels): Shape2D {
  const point = (): number[] => [input.f64(), input.f64()];
  const points = (): number[][] => input.list('points', [0, CHAIN_POINTS[1]], point);
  switch (input.choice(SHAPES)) {
    case 'box':
      return box(pixels, point(), input.f64(), input.f64(), input.f64());
    case 'circle':
      return circle(pixels, point(), input.f64());
    case 'capsule':
      return capsule(pixels, input.f64(), input.f64());
    case 'polygon':
      return polygon(pixels, points());
    case 'chain':
      return chain(pixels, points(), input.flag(), ZERO);
  }
}

function writeBody(out: ByteWriter, body: Body2D): void {
  const { density, filter, shapes } = body.traits;
  out.id(body.id() as number);
  out.f64(density);
  out.u32(filter.category);
  out.u32(filter.mask);
  out.u32(shapes.length);
  for (const shape of shapes) writeShape(out, shape);
}

function readTraits(input: ByteReader, pixels: Pixels): Traits {
  return {
    density: checkDensity(input.f64()),
    filter: Object.freeze({ category: input.u32(), mask: input.u32() }),
    shapes: Object.freeze(input.list('shapes', [1, MAX_SHAPES], () => readShape(input, pixels))),
  };
}

interface SavedBody {
  readonly traits: Traits;
  /** Those that it may be, the likeliest first. */
  readonly handles: readonly Body2D[];
}

/** A body that has gained shapes since the snapshot gets a new rigid body, and is known by its id and first shape. */
function handlesFor({ core, bodyOf }: WorldState2D, id: number, rigid: GenericRigidBody, traits: Traits): Body2D[] {
  const own = bodyOf.get(rigid);
  if (own !== undefined) return [own];
  const { bodies } = core.contents;
  return [bodies.byId(id) ?? [], bodies.formerHolders(id)]
    .flat()
    .flatMap((holder) => bodyOf.get(holder) ?? [])
    .filter((body) => body.type() === rigid.type() && isDeepStrictEqual(body.traits.shapes[0], traits.shapes[0]));
}

function adoptBody(state: WorldState2D, rigid: GenericRigidBody, { traits, handles }: SavedBody): void {
  const body = handles.find((each) => each.rigid === rigid || !each.valid()) ?? new Body2D(state, rigid, traits);
  body.rigid = rigid;
  body.traits = traits;
  state.bodyOf.set(rigid, body);
}

export const SECTION: SnapshotSection = {
  name: '2d',
  isHashed: true,

  write(core, out) {
    const state = WorldState2D.ofCore.get(core);
    if (state === undefined) return;
    const { pixels, defaults, categories } = state;
    writeNumbers(out, pixels.perMeter, defaults.density, defaults.friction, defaults.restitution);
    out.u32(categories.mixed.length);
    for (const category of categories.mixed) out.u32(category);
    for (const body of state.bodies()) writeBody(out, body);
  },

  read(core, input, bodyById) {
    if (input.left() === 0) {
      if (WorldState2D.ofCore.get(core)?.hasFacade) throw badSnapshot('it is not of a 2D world');
      return () => WorldState2D.ofCore.delete(core);
    }
    const state = WorldState2D.ofCore.get(core) ?? new WorldState2D(core, false);
    const pixels = new Pixels(checkScale(input.f64()), core.native.origin.point);
    const defaults = checkMaterial({ density: input.f64(), friction: input.f64(), restitution: input.f64() });
    const categories = new Categories(input.list('categories', [0, MAX_MIXED_CATEGORIES], () => input.u32()));
    const bodies = new Map<GenericRigidBody, SavedBody>();
    while (input.left() > 0) {
      const id = input.id();
      const rigid = bodyById(id);
      const traits = readTraits(input, pixels);
      if (bodies.has(rigid) || rigid.definition.role !== 'body') throw badSnapshot('a 2D body has the id of another');
      if (!categories.has(traits.filter.category)) throw badSnapshot('a 2D body has a category that is not listed');
      if (rigid.type() !== 'static' && traits.shapes.some(({ type }) => type === 'chain')) {
        throw badSnapshot('a chain is not static');
      }
      bodies.set(rigid, { traits, handles: handlesFor(state, id, rigid, traits) });
    }
    const formerJoints = new Map(state.joints().map((joint) => [joint.id(), joint]));
    return () => {
      WorldState2D.ofCore.set(core, Object.assign(state, { pixels, defaults, categories }));
      for (const [rigid, saved] of bodies) adoptBody(state, rigid, saved);
      for (const rigid of core.contents.joints.list()) adoptJoint(state, rigid, formerJoints.get(rigid.id()));
    };
  },
};
