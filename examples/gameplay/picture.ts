// Stands in for a renderer: it writes triangles to a GLB, which `tumblebone preview` or any viewer can show.
import { Document, type GLTF, NodeIO, type TypedArray } from '@gltf-transform/core';
import type { Cloth, ClothSide } from 'tumblebone';

export type Colour = readonly [red: number, green: number, blue: number];

export interface Surface {
  readonly positions: Float32Array;
  readonly normals?: Float32Array;
  readonly indices: ArrayLike<number>;
  readonly colour: Colour;
}

export const WOOD: Colour = [0.72, 0.48, 0.26];

/** Each side is a single-sided surface, a hair's breadth from the other for viewers that draw both sides of all. */
export function clothSurfaces(cloth: Cloth, outer: Colour, lining = outer): Surface[] {
  const surfaceOf = (side: ClothSide, colour: Colour): Surface => {
    const normals = cloth.normals(side);
    const positions = cloth.positions().map((value, index) => value + 0.001 * normals[index]);
    return { positions, normals, indices: cloth.indices(side), colour };
  };
  return [surfaceOf('front', outer), surfaceOf('back', lining)];
}

export function boxSurface(center: readonly number[], halfExtents: readonly number[]): Surface {
  const positions = Float32Array.from({ length: 24 }, (_, index) => {
    const [corner, axis] = [Math.floor(index / 3), index % 3];
    return center[axis] + ((corner >> axis) & 1 ? 1 : -1) * halfExtents[axis];
  });
  const faces = ['0462', '1375', '0154', '2673', '0231', '4576'];
  const indices = faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d].map(Number));
  return { positions, indices, colour: WOOD };
}

/** Does nothing without a path. */
export async function writePicture(path: string | undefined, surfaces: readonly Surface[]): Promise<void> {
  if (path === undefined) return;
  const document = new Document();
  const buffer = document.createBuffer();
  const accessorOf = (type: GLTF.AccessorType, array: TypedArray) =>
    document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const mesh = document.createMesh();
  for (const { positions, normals, indices, colour } of surfaces) {
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', accessorOf('VEC3', Float32Array.from(positions)))
      .setIndices(accessorOf('SCALAR', Uint32Array.from(indices)))
      .setMaterial(
        document
          .createMaterial()
          .setBaseColorFactor([...colour, 1])
          .setMetallicFactor(0),
      );
    if (normals) primitive.setAttribute('NORMAL', accessorOf('VEC3', Float32Array.from(normals)));
    mesh.addPrimitive(primitive);
  }
  document.getRoot().setDefaultScene(document.createScene().addChild(document.createNode().setMesh(mesh)));
  await new NodeIO().write(path, document);
}
