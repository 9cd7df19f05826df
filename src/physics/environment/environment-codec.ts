/** The `environment` section of a snapshot. docs/snapshot-format.md gives the format. */
import { readVec3 } from '../../base/math/vec3';
import { checkCoefficient } from '../bodies/body-definition';
import { MAX_MESH_TRIANGLES, MAX_POSITION } from '../limits';
import { checkShapeLimit } from '../shapes/arrays';
import { type ByteReader, type ByteWriter, badSnapshot, bytesOf } from '../snapshot/bytes';
import { BOX_SIZE, checkCell, MAX_BOXES } from './cell';
import { type Cell, type EnvironmentState, keyOf } from './static-environment-mesh';

function writeIdOrNull(out: ByteWriter, id: number | null): void {
  out.flag(id !== null);
  if (id !== null) out.id(id);
}

function readIdOrNull(input: ByteReader): number | null {
  return input.flag() ? input.id() : null;
}

function readFloats(input: ByteReader, what: string, groupSize: number, limit: number): Float32Array {
  const bytes = input.sized();
  const count = bytes.length / (groupSize * Float32Array.BYTES_PER_ELEMENT);
  if (!Number.isInteger(count)) throw badSnapshot('a cell is cut short');
  checkShapeLimit(count, what, limit);
  return new Float32Array(Uint8Array.from(bytes).buffer);
}

export function writeEnvironment(out: ByteWriter, state: EnvironmentState): void {
  out.f64(state.friction);
  out.f64(state.restitution);
  out.flag(state.isWelded);
  out.flag(state.needsWelding);
  writeIdOrNull(out, state.weldedId);
  out.u32(state.cells.size);
  for (const { position, colliderId, boxes, triangles } of state.cells.values()) {
    out.vector(position);
    writeIdOrNull(out, colliderId);
    for (const floats of [boxes, triangles]) out.sized(() => out.bytes(bytesOf(floats)));
  }
}

export function readEnvironment(input: ByteReader): EnvironmentState {
  const friction = checkCoefficient('friction', input.f64());
  const restitution = checkCoefficient('restitution', input.f64());
  const isWelded = input.flag();
  const needsWelding = input.flag();
  const weldedId = readIdOrNull(input);
  const cells = new Map<string, Cell>();
  for (let left = input.u32(); left > 0; left--) {
    const position = readVec3(input.vector(), 'a cell', MAX_POSITION);
    const colliderId = readIdOrNull(input);
    const boxes = readFloats(input, 'boxes', BOX_SIZE, MAX_BOXES);
    const geometry = checkCell({ boxes, triangles: readFloats(input, 'triangles', 9, MAX_MESH_TRIANGLES) });
    cells.set(keyOf(position), { ...geometry, position, colliderId });
  }
  return { friction, restitution, isWelded, needsWelding, weldedId, cells };
}
