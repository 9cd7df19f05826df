/** The scenario for a model that has none: it loads, rigs, falls and rests. */

import { basename, resolve } from 'node:path';
import { sum } from '../base/lists';
import { Vec3 } from '../base/math/vec3';
import { STANDARD_GRAVITY } from '../base/units';
import { loadModel } from '../formats/model-file';
import { chooseProfile } from '../formats/profile/choose-profile';
import type { Model } from '../model/model';
import { SkeletonPose } from '../model/skeleton-pose';
import type { RagdollProfile } from '../ragdoll/profile/profile';
import { extentAlong } from '../ragdoll/profile/shape-geometry';
import { paceOf } from '../ragdoll/profile/stature';
import { MAX_SPEED_GAINED } from '../ragdoll/rig/strike';
import type { Document } from './reading/document';
import type { CharacterOptions } from './result';

/** The heights of the lowest and the highest of its shapes in the default pose. */
function rangeOf(model: Model, { bodies, metresPerUnit }: RagdollProfile): [number, number] {
  const pose = new SkeletonPose(model);
  const farthest = (way: Vec3): number => {
    const reaches = bodies.flatMap(({ bone, shapes, trims }) => [
      ...shapes.map((shape) => ({ bone, shape })),
      ...trims,
    ]);
    return Math.max(
      ...reaches.map(
        ({ bone, shape }) =>
          pose.worldPosition(bone).dot(way) * metresPerUnit +
          extentAlong(shape, pose.worldRotation(bone).unrotate(way)),
      ),
    );
  };
  return [-farthest(new Vec3(0, -1, 0)), farthest(Vec3.Y)];
}

export async function characterScenario(file: string, options: CharacterOptions): Promise<Document> {
  const { allowOutsideFiles = false } = options;
  const model = await loadModel(file, { allowOutsideFiles });
  const { profile, path } = await chooseProfile(model, { profile: options.profile, height: options.height });
  const ragdoll = {
    alive: true,
    ...(path !== null && { profile: resolve(path) }),
    ...(options.height !== undefined && { height: options.height }),
  };
  const { height, bodies } = profile;
  const [lowest, highest] = rangeOf(model, profile);
  const drop = 0.25 * height;
  const top = drop + highest - lowest;
  const pace = Math.max(1, paceOf(height));
  // About 1 m/s for a human, as a bake's is.
  const shove = Number((sum(bodies.map(({ mass }) => mass)) * paceOf(height)).toPrecision(3));
  const part = (bodies.find(({ role }) => role === 'chest') ?? bodies[0]).bone;
  const tree = {
    name: 'It loads, rigs, falls and rests',
    duration: 8 * pace,
    sweep: {
      shove: [
        [0, 0, shove],
        [0, 0, -shove],
        [shove, 0, 0],
        [-shove, 0, 0],
      ],
    },
    terrain: { ground: { ground: 0 } },
    models: { character: { file: `./${basename(file)}`, allowOutsideFiles, position: [0, drop - lowest, 0], ragdoll } },
    actions: [
      { at: 0, on: 'character', loosen: true },
      { at: 0, on: 'character', hit: { part, impulse: '$shove' } },
      // As a bake does, this stills a limb that is only rocking.
      { at: 3 * pace, on: 'character', damping: { linear: 0.1, angular: 6 } },
    ],
    expect: [
      { name: 'It lands', by: 3 * pace, that: 'character.touching(ground)' },
      { name: 'Its joints hold', always: 'character.jointGap', below: 0.03 * height },
      {
        name: 'It does not explode',
        always: 'character.speed',
        below: MAX_SPEED_GAINED + 4 * Math.sqrt(2 * STANDARD_GRAVITY * top),
      },
      { name: 'It stays above the ground', always: 'ground.penetration', below: 0.05 * height },
      { name: 'It comes to rest', at: 'end', that: 'character.resting' },
    ],
  };
  return { tree, lineOf: () => null };
}
