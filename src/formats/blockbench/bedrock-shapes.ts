/** The cubes and polygon meshes of a Bedrock bone. */
import { invalidArgument } from '../../base/checks';
import { type Fields, isJsonObject } from '../../base/json/lenient-json';
import { range } from '../../base/lists';
import { Vec3 } from '../../base/math/vec3';
import { fromExported, rotationZyx } from './axes';
import { boxUvRectangle, cubeFaces, type FaceTexture, type Side } from './cube';
import { isAbsent, readFields, readFlag, readList, readNumber, readNumbers, readVector } from './fields';
import { areaVector, type Face, rotateFaces, type TextureSize } from './figure';

export function readPosition(value: unknown, place: string): Vec3 {
  return fromExported('position', readVector(value, place));
}

export function readDegrees(value: unknown, place: string): Vec3 {
  return fromExported('rotation', readVector(value, place));
}

function readFaceTexture(face: Fields, side: Side, { x, y, z }: Vec3, size: TextureSize, place: string): FaceTexture {
  const isLevel = side === 'up' || side === 'down';
  const ownSize = [side === 'east' || side === 'west' ? z : x, isLevel ? z : y];
  const [u, v] = readNumbers(face.uv ?? [0, 0], `the uv of ${place}`, 2);
  const [width, height] = readNumbers(face.uv_size ?? ownSize, `the uv_size of ${place}`, 2);
  const rectangle = isLevel ? [u + width, v + height, u, v] : [u, v, u + width, v + height];
  return { rectangle, degrees: readNumber(face.uv_rotation, `the uv_rotation of ${place}`, 0), size, material: null };
}

export function readCube(cube: Fields, bone: Fields, size: TextureSize, place: string): Face[] {
  const lengths = readVector(cube.size, `the size of ${place}`);
  // The origin is the corner of least x in the file, and so of greatest x here.
  const from = readPosition(cube.origin, `the origin of ${place}`).addScaled(Vec3.X, -lengths.x);
  const { uv } = cube;
  const textureOf = (side: Side): FaceTexture | null => {
    if (isJsonObject(uv)) {
      const facePlace = `the ${side} face of ${place}`;
      return isAbsent(uv[side])
        ? null
        : readFaceTexture(readFields(uv[side], facePlace), side, lengths, size, facePlace);
    }
    const offset = readNumbers(uv ?? [0, 0], `the uv of ${place}`, 2);
    const rectangle = boxUvRectangle(side, offset, lengths, readFlag(cube.mirror ?? bone.mirror));
    return { rectangle, degrees: 0, size, material: null };
  };
  const inflate = readNumber(cube.inflate ?? bone.inflate, `the inflate of ${place}`, 0);
  const pivot = isAbsent(cube.pivot) ? from.addScaled(lengths, 0.5) : readPosition(cube.pivot, `the pivot of ${place}`);
  const rotation = rotationZyx(readDegrees(cube.rotation, `the rotation of ${place}`));
  return rotateFaces(cubeFaces(from, from.add(lengths), inflate, textureOf), rotation, pivot);
}

/** Each corner is the index of its position, of its normal and of its uv. */
function readPolygons(polys: unknown, positionCount: number, place: string): number[][][] {
  const sides = polys === 'tri_list' ? 3 : polys === 'quad_list' ? 4 : 0;
  if (sides > 0) {
    return range(Math.floor(positionCount / sides)).map((face) =>
      range(sides).map((corner) => new Array<number>(3).fill(face * sides + corner)),
    );
  }
  return readList(polys, place).map((poly) => readList(poly, place).map((corner) => readNumbers(corner, place, 3)));
}

export function readPolyMesh(mesh: Fields, { width, height }: TextureSize, place: string): Face[] {
  const [positions, normals] = ['positions', 'normals'].map((key) =>
    readList(mesh[key], `the ${key} of ${place}`).map((item) => readPosition(item, `each of the ${key} of ${place}`)),
  );
  const uvs = readList(mesh.uvs, `the uvs of ${place}`).map((uv) => readNumbers(uv, `each uv of ${place}`, 2));
  const [across, up] = readFlag(mesh.normalized_uvs) ? [1, 1] : [width, height];
  return readPolygons(mesh.polys, positions.length, `the polys of ${place}`).map((polygon) => {
    const corners = polygon.map(([index, , uv]) => {
      if (positions[index] === undefined) {
        throw invalidArgument(`each corner of ${place}`, 'one of its positions', index);
      }
      const [u, v] = uvs[uv] ?? [0, 0];
      return { position: positions[index], u: u / across, v: 1 - v / up };
    });
    // Exporters differ in winding, so the normal decides. Without one, negating x has turned the face over.
    const normal = normals[polygon[0]?.[1]] ?? Vec3.ZERO;
    return { corners: areaVector(corners).dot(normal) > 0 ? corners : corners.reverse(), material: null };
  });
}
