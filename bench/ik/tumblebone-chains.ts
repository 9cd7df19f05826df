import { Model, ModelInstance, Skeleton, SkeletonDynamics, Vec3 } from 'tumblebone';
import { CHAINS, type Chain, ITERATIONS, type Solver, targetAt } from './scene.js';

function modelOf({ linkLength, rotations }: Chain): Model {
  const links = rotations.map((_, i) => `link${i}`);
  const skeleton = new Skeleton(
    [...links, 'tip'].map((name, i) => ({
      name,
      parent: i === 0 ? null : i - 1,
      translation: [0, i === 0 ? 0 : linkLength, 0],
      rotation: rotations[i],
    })),
  );
  // With no tolerance, it does not stop sooner than three.js does.
  const chain = { name: 'chain', links, effector: 'tip', method: 'ccd', iterations: ITERATIONS, tolerance: 0 } as const;
  skeleton.setDynamics(SkeletonDynamics.builder(skeleton).ikChain(chain).build());
  return new Model(skeleton);
}

export const TUMBLEBONE: Solver = {
  name: 'tumblebone',
  crowd(chain, targets) {
    const model = modelOf(chain);
    const instances = Array.from({ length: CHAINS }, () => new ModelInstance(model));
    const target = new Vec3();
    let frame = 0;
    return {
      frame() {
        for (let i = 0; i < CHAINS; i++) {
          const at = targetAt(i, frame);
          instances[i].getSkeleton().setIkTarget('chain', target.set(targets[at], targets[at + 1], targets[at + 2]));
          instances[i].tick(1 / 60);
        }
        frame++;
      },
      tipOf: (i) => instances[i].getSkeleton().worldPosition('tip').toArray(),
    };
  },
};
