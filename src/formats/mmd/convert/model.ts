import { Vec3 } from '../../../base/math/vec3';
import type { TextureImage } from '../../../model/meshes/material';
import { Model } from '../../../model/model';
import { Skeleton } from '../../../model/skeleton';
import type { MmdDocument } from '../document';
import { type MmdLoadContext, MmdModelData } from '../model-data';
import type { MmdSpace } from '../space';
import { buildDynamics } from './dynamics';
import { buildMaterial } from './materials';
import { buildMeshes } from './meshes';
import { buildPhysics } from './physics';

/** Of bones with one name, the first in the file keeps it, since that is the one that MMD animates. */
function buildSkeleton({ bones }: MmdDocument, space: MmdSpace): Skeleton {
  if (bones.length === 0) return new Skeleton([{ name: 'root' }]);
  const seen = new Set<string>();
  return new Skeleton(
    bones.map(({ name, parent, position }, index) => {
      const isRepeated = name.trim() !== '' && seen.has(name);
      seen.add(name);
      return {
        name: isRepeated ? `${name}#${index}` : name,
        parent: parent < 0 ? null : parent,
        translation: space.point(position.sub(bones[parent]?.position ?? Vec3.ZERO)),
      };
    }),
  );
}

/** `images` are by the index of the texture. */
export function buildModel(
  document: MmdDocument,
  images: ReadonlyMap<number, TextureImage>,
  context: MmdLoadContext,
): Model {
  const { space, warnings } = context;
  const skeleton = buildSkeleton(document, space);
  skeleton.setDynamics(buildDynamics(document, skeleton, space, warnings));
  const materials = document.materials.map((each, index) =>
    buildMaterial(each, index, images.get(each.texture) ?? null),
  );
  return new Model(skeleton, buildMeshes(document, skeleton, materials, space), new MmdModelData(document, context), {
    morphs: document.morphs.map(({ name }, index) => ({ name: name.trim() === '' ? `morph_${index}` : name })),
    physics: buildPhysics(document, skeleton, space, warnings),
  });
}
