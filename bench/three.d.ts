/** The parts of three.js that the benchmarks use. It is the root package's copy, and ships no types. */
declare module 'three' {
  export const REVISION: string;

  export class Object3D {
    name: string;
    readonly matrixWorld: { readonly elements: number[] };
    readonly isMesh?: true;
    readonly position: { fromArray(values: ArrayLike<number>, offset?: number): unknown };
    readonly quaternion: { fromArray(values: ArrayLike<number>): unknown };
    add(child: Object3D): this;
    clone(): this;
    removeFromParent(): this;
    traverse(visit: (object: Object3D) => void): void;
    getObjectByName(name: string): Object3D | undefined;
    updateMatrixWorld(force?: boolean): void;
  }

  export class Bone extends Object3D {}

  export class Skeleton {
    constructor(bones: Bone[]);
  }

  export class SkinnedMesh extends Object3D {
    bind(skeleton: Skeleton): void;
  }

  export interface KeyframeTrack {
    readonly name: string;
    readonly values: Float32Array;
    getValueSize(): number;
  }

  export class AnimationClip {
    readonly name: string;
    tracks: KeyframeTrack[];
    clone(): this;
    optimize(): this;
  }

  export class AnimationMixer {
    constructor(root: Object3D);
    clipAction(clip: AnimationClip): { play(): unknown };
    update(seconds: number): this;
  }
}

declare module 'three/examples/jsm/loaders/GLTFLoader.js' {
  import type { AnimationClip, Object3D } from 'three';

  export class GLTFLoader {
    register(plugin: () => object): this;
    parseAsync(bytes: ArrayBuffer, folder: string): Promise<{ scene: Object3D; animations: AnimationClip[] }>;
  }
}

declare module 'three/examples/jsm/animation/CCDIKSolver.js' {
  import type { SkinnedMesh } from 'three';

  export class CCDIKSolver {
    constructor(
      mesh: SkinnedMesh,
      iks: { target: number; effector: number; links: { index: number }[]; iteration: number }[],
    );
    update(): this;
  }
}
