/** Shapes, as bodies, terrain and queries give them. */
import {
  described,
  type JsonType,
  listOf,
  listUpTo,
  numberIn,
  optional,
  type Read,
  text,
} from '../../base/json/json-type';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import { LENGTH } from '../../base/units';
import type { Model } from '../../model/model';
import { BodyShape } from '../../physics/shapes/body-shape';
import { refusal } from '../reading/fault';
import { amount, converted, count, fields, onlyKey, point, rotation, shortOr } from '../reading/shapes';
import type { Simulation } from '../simulation';

/** Warnings about the file are passed on once. */
export function modelOf(
  simulation: Simulation,
  file: string,
  options: { animationFiles?: string[]; geometry?: string; allowOutsideFiles?: boolean } = {},
): Promise<Model> {
  const animationFiles = options.animationFiles?.map((each) => simulation.file(each));
  const { geometry, allowOutsideFiles } = options;
  return simulation.cached(['model', simulation.file(file), animationFiles, geometry], async () => {
    const { loadModel } = await import('../../formats/model-file');
    const model = await loadModel(simulation.file(file), { animationFiles, geometry, allowOutsideFiles });
    for (const warning of model.getData()?.warnings ?? []) simulation.surroundings.warn(warning);
    return model;
  });
}

type MakeShape = (simulation: Simulation) => BodyShape | Promise<BodyShape>;

const size = amount(LENGTH, 0);
const center = optional(point, [0, 0, 0]);
const turn = optional(rotation);
const now =
  (shape: BodyShape): MakeShape =>
  () =>
    shape;

function fromFile(type: typeof BodyShape.Hull | typeof BodyShape.Mesh): JsonType<MakeShape> {
  return converted(
    fields({ file: text, scale: optional(described("Metres for each of the file's units.", numberIn(0)), 1) }),
    ({ file, scale }): MakeShape =>
      (simulation) =>
        simulation.cached([type.name, file, scale], async () =>
          type.fromModel(await modelOf(simulation, file), { scale }),
        ),
  );
}

const SHAPES = {
  sphere: converted(fields({ radius: size, center }), (given) => now(new BodyShape.Sphere(given.center, given.radius))),
  box: converted(fields({ size: described('From side to side.', point), center, rotation: turn }), (given) =>
    now(new BodyShape.Box(given.center, given.rotation ?? Quat.IDENTITY, given.size.scale(0.5))),
  ),
  capsule: converted(
    fields({ radius: size, height: described('Between the centres of its ends.', size), center, rotation: turn }),
    (given) => {
      const half = (given.rotation ?? Quat.IDENTITY).rotate(Vec3.Y.scale(given.height / 2));
      return now(new BodyShape.Capsule(given.center.sub(half), given.center.add(half), given.radius));
    },
  ),
  cylinder: converted(fields({ radius: size, height: size, center, rotation: turn }), (given) =>
    now(new BodyShape.Cylinder(given.center, given.rotation ?? Quat.IDENTITY, given.radius, given.height)),
  ),
  hull: shortOr(
    converted(listOf(point), (points) => now(new BodyShape.Hull(points))),
    fromFile(BodyShape.Hull),
  ),
  mesh: fromFile(BodyShape.Mesh),
  triangles: converted(fields({ vertices: listOf(point), indices: listOf(count(0, 2 ** 32)) }), (given) =>
    now(new BodyShape.Mesh(given.vertices, given.indices)),
  ),
  heightField: converted(
    fields({
      heights: described('A row for each z, with a height for each x.', listUpTo(listOf(amount(LENGTH)), 1000, 2)),
      cellSize: size,
      origin: center,
    }),
    ({ heights, cellSize, origin }) => {
      if (heights.some((row) => row.length !== heights[0].length)) throw refusal('its rows differ in length');
      return now(new BodyShape.HeightField(heights.flat(), heights[0].length, heights.length, cellSize, origin));
    },
  ),
};

type ShapeKey = keyof typeof SHAPES;

const ONE_SHAPE = Object.fromEntries(Object.entries(SHAPES).map(([key, shape]) => [key, optional(shape)])) as Record<
  ShapeKey,
  JsonType<MakeShape | undefined>
>;

const part = converted(
  fields(ONE_SHAPE),
  (given) => given[onlyKey(given, Object.keys(SHAPES) as ShapeKey[])] as MakeShape,
);

/** To spread among an object's fields. Just one of them is given. */
export const GEOMETRY = { ...ONE_SHAPE, compound: optional(listUpTo(part, 1024, 1)) };

export const GEOMETRY_KEYS = Object.keys(GEOMETRY) as (keyof typeof GEOMETRY)[];

export type Geometry = { readonly [Key in keyof typeof GEOMETRY]: Read<(typeof GEOMETRY)[Key]> };

export function shapesOf(given: Geometry, simulation: Simulation): Promise<BodyShape[]> {
  const makers = [given[onlyKey(given, GEOMETRY_KEYS)] ?? []].flat();
  return Promise.all(makers.map((make) => make(simulation)));
}
