// Draws a 2D world as SVG, which has the same axes and the same sense of turning.
import { writeFileSync } from 'node:fs';
import type { Body2D, Shape2D, Vec2 } from 'tumblebone';

const COLOURS = { static: '#6b7f5e', kinematic: '#4a7fb5', dynamic: '#d9773b' };

const degrees = (radians: number): number => (radians * 180) / Math.PI;
const listed = (points: readonly Vec2[]): string => points.map(({ x, y }) => `${x},${y}`).join(' ');

function rectangle(width: number, height: number, more: string): string {
  return `<rect x="${-width / 2}" y="${-height / 2}" width="${width}" height="${height}" ${more}/>`;
}

function drawShape(shape: Shape2D): string {
  switch (shape.type) {
    case 'box': {
      const { center, width, height, angle } = shape;
      return rectangle(width, height, `transform="translate(${center.x} ${center.y}) rotate(${degrees(angle)})"`);
    }
    case 'circle':
      return `<circle cx="${shape.center.x}" cy="${shape.center.y}" r="${shape.radius}"/>`;
    case 'capsule':
      return rectangle(2 * shape.radius, shape.height, `rx="${shape.radius}"`);
    case 'polygon':
      return `<polygon points="${listed(shape.points)}"/>`;
    case 'chain':
      return `<${shape.looped ? 'polygon' : 'polyline'} points="${listed(shape.points)}" fill="none"/>`;
  }
}

export function drawBody(body: Body2D, opacity = 1): string {
  const { x, y } = body.position();
  const colour = body.sensor() ? '#f0c330' : COLOURS[body.type()];
  const place = `translate(${x} ${y}) rotate(${degrees(body.angle())})`;
  const shapes = body.shapes().map(drawShape).join('');
  return `<g transform="${place}" fill="${colour}" stroke="#222" opacity="${opacity}">${shapes}</g>`;
}

/** It shows the lower half of a screen of 1280 by 720. */
export function writePicture(path: string | undefined, drawings: readonly string[]): void {
  if (path === undefined) return;
  const size = 'width="1280" height="400" viewBox="0 320 1280 400" style="background:#fff"';
  writeFileSync(path, `<svg xmlns="http://www.w3.org/2000/svg" ${size}>\n${drawings.join('\n')}\n</svg>\n`);
}
