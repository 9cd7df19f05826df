import { Bone, REVISION, Skeleton, SkinnedMesh } from 'three';
import { CCDIKSolver } from 'three/examples/jsm/animation/CCDIKSolver.js';
import { CHAINS, type Chain, ITERATIONS, type Solver, targetAt } from './scene.js';

function rigOf({ linkLength, rotations }: Chain): { bones: Bone[]; target: Bone; solver: CCDIKSolver } {
  const bones = Array.from({ length: rotations.length + 1 }, () => new Bone());
  for (let i = 1; i < bones.length; i++) {
    bones[i].position.fromArray([0, linkLength, 0]);
    bones[i - 1].add(bones[i]);
  }
  const target = new Bone();
  const mesh = new SkinnedMesh();
  mesh.bind(new Skeleton([...bones, target]));
  const links = rotations.map((_, index) => ({ index })).reverse();
  const ik = { target: bones.length, effector: rotations.length, links, iteration: ITERATIONS };
  return { bones, target, solver: new CCDIKSolver(mesh, [ik]) };
}

export const THREE: Solver = {
  name: `three.js r${REVISION}`,
  crowd(chain, targets) {
    const rigs = Array.from({ length: CHAINS }, () => rigOf(chain));
    let frame = 0;
    return {
      frame() {
        for (let i = 0; i < CHAINS; i++) {
          const { bones, target, solver } = rigs[i];
          for (let link = 0; link < chain.rotations.length; link++)
            bones[link].quaternion.fromArray(chain.rotations[link]);
          bones[0].updateMatrixWorld();
          target.position.fromArray(targets, targetAt(i, frame));
          target.updateMatrixWorld();
          solver.update();
        }
        frame++;
      },
      tipOf(i) {
        const { elements } = rigs[i].bones[chain.rotations.length].matrixWorld;
        return [elements[12], elements[13], elements[14]];
      },
    };
  },
};
