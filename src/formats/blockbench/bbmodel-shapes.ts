/** The cube and mesh elements of a .bbmodel. */
import { invalidArgument } from '../../base/checks';
import type { Fields } from '../../base/json/lenient-json';
import { best } from '../../base/lists';
import { Vec3 } from '../../base/math/vec3';
import { quote } from '../../base/text';
import { rotationXyz, rotationZyx } from './axes';
import type { SurfaceOf } from './bbmodel-textures';
import { boxUvRectangle, cubeFaces, type FaceTexture, type Side } from './cube';
import { isAbsent, readFields, readFlag, readList, readNumber, readNumbers, readText, readVector } from './fields';
import { areaVector, type Corner, type Face, type Influence, rotateFaces } from './figure';

const UNIT_SCALE = new Vec3(1, 1, 1);
const QUAD_ORDERS = [
  [0, 1, 2, 3],
  [0, 1, 3, 2],
  [0, 2, 1, 3],
];

export function readCube(cube: Fields, surfaceOf: SurfaceOf, place: string): Face[] {
  const from = readVector(cube.from, `the "from" of ${place}`);
  const to = readVector(cube.to, `the "to" of ${place}`);
  const faces = readFields(cube.faces, `the faces of ${place}`);
  const offset = readNumbers(cube.uv_offset ?? [0, 0], `the uv_offset of ${place}`, 2);
  const textureOf = (side: Side): FaceTexture | null => {
    const { texture, uv, rotation } = readFields(faces[side], `the ${side} face of ${place}`);
    // A null texture marks a face that was removed. One that is merely not painted yet has none at all.
    if (texture === null) return null;
    const rectangle = isAbsent(uv)
      ? boxUvRectangle(side, offset, to.sub(from), readFlag(cube.mirror_uv))
      : readNumbers(uv, `a uv of ${place}`, 4);
    return { rectangle, degrees: readNumber(rotation, `a face's rotation in ${place}`, 0), ...surfaceOf(texture) };
  };
  return rotateFaces(
    cubeFaces(from, to, readNumber(cube.inflate, `the inflate of ${place}`, 0), textureOf),
    rotationZyx(readVector(cube.rotation, `the rotation of ${place}`)),
    readVector(cube.origin, `the origin of ${place}`),
  );
}

/** Blockbench keeps a quad's corners in any order. The one that does not cross itself encloses the most. */
function orderQuad(corners: Corner[]): Corner[] {
  if (corners.length !== 4) return corners;
  const outlines = QUAD_ORDERS.map((order) => order.map((index) => corners[index]));
  return best(outlines, (outline) => areaVector(outline).length()) ?? corners;
}

/** A mesh's vertices count from its origin. */
function readVertices(mesh: Fields, place: string): Map<string, Vec3> {
  const origin = readVector(mesh.origin, `the origin of ${place}`);
  const rotation = rotationXyz(readVector(mesh.rotation, `the rotation of ${place}`));
  const scale = readVector(mesh.scale, `the scale of ${place}`, UNIT_SCALE);
  return new Map(
    Object.entries(readFields(mesh.vertices, `the vertices of ${place}`)).map(([key, written]) => {
      const { x, y, z } = readVector(written, `vertex ${quote(key)} of ${place}`);
      return [key, rotation.rotate(new Vec3(x * scale.x, y * scale.y, z * scale.z)).add(origin)];
    }),
  );
}

export function readMesh(
  mesh: Fields,
  surfaceOf: SurfaceOf,
  influencesOf: (vertex: string) => Influence[] | undefined,
  place: string,
): Face[] {
  const vertices = readVertices(mesh, place);
  return Object.values(readFields(mesh.faces, `the faces of ${place}`)).map((written) => {
    const face = readFields(written, `a face of ${place}`);
    const { material, size } = surfaceOf(face.texture);
    const uvs = new Map(Object.entries(readFields(face.uv, `a uv of ${place}`)));
    const corners = readList(face.vertices, `the vertices of a face of ${place}`).map((vertex) => {
      const key = readText(vertex, `each corner of ${place}`);
      const position = vertices.get(key);
      if (position === undefined) throw invalidArgument(`each corner of ${place}`, 'one of its vertices', key);
      const [u, v] = readNumbers(uvs.get(key) ?? [0, 0], `a uv of ${place}`, 2);
      return { position, u: u / size.width, v: v / size.height, influences: influencesOf(key) };
    });
    return { corners: orderQuad(corners), material };
  });
}
