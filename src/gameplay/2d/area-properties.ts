import { sum } from '../../base/lists';
import { type Shape2D, type Solid2D, solidsOf } from './shapes';
import { cross, dot, minus, type Vec2, vec2, ZERO } from './vec2';

type Point = Readonly<Vec2>;

/** Of a flat shape at unit density. The moment is the polar one, about the centre. */
interface AreaProperties {
  readonly area: number;
  readonly center: Point;
  readonly moment: number;
}

function combine(parts: readonly AreaProperties[]): AreaProperties {
  const area = sum(parts.map((part) => part.area));
  const mean = (axis: 'x' | 'y'): number => sum(parts.map((part) => part.area * part.center[axis])) / area;
  const center = vec2(mean('x'), mean('y'));
  const shifted = (part: AreaProperties): number => {
    const arm = minus(part.center, center);
    return part.moment + part.area * dot(arm, arm);
  };
  return { area, center, moment: sum(parts.map(shifted)) };
}

function rectangle(center: Point, width: number, height: number): AreaProperties {
  return { area: width * height, center, moment: (width * height * (width * width + height * height)) / 12 };
}

function triangle(a: Point, b: Point, c: Point): AreaProperties {
  const area = cross(minus(b, a), minus(c, a)) / 2;
  const squaredSides = sum([minus(a, b), minus(b, c), minus(c, a)].map((side) => dot(side, side)));
  return { area, center: vec2((a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3), moment: (area * squaredSides) / 36 };
}

function stadium(length: number, radius: number): AreaProperties {
  const area = (Math.PI * radius * radius) / 2;
  const rise = (4 * radius) / (3 * Math.PI);
  const end = (side: number): AreaProperties => ({
    area,
    center: vec2(0, side * (length / 2 + rise)),
    moment: area * ((radius * radius) / 2 - rise * rise),
  });
  return combine([rectangle(ZERO, 2 * radius, length), end(-1), end(1)]);
}

export function areaPropertiesOf(shape: Solid2D): AreaProperties {
  switch (shape.type) {
    case 'box':
      return rectangle(shape.center, shape.width, shape.height);
    case 'circle':
      return { ...stadium(0, shape.radius), center: shape.center };
    case 'capsule':
      return stadium(shape.height - 2 * shape.radius, shape.radius);
    case 'polygon':
      return combine(shape.points.slice(2).map((corner, i) => triangle(shape.points[0], shape.points[i + 1], corner)));
  }
}

/** Where shapes overlap, each counts in full. */
export function combinedAreaProperties(shapes: readonly Shape2D[]): AreaProperties {
  return combine(solidsOf(shapes).map(areaPropertiesOf));
}
