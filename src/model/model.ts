import { checkInstance, checkList } from '../base/checks';
import { AnimationLibrary } from './animation-library';
import type { Mesh } from './mesh';
import { Skeleton } from './skeleton';

/** What the file that a model came from says about it as a whole. */
export interface ModelData {
  /** Such as "glTF" or "VRM 0.x". */
  readonly format: string;
  /** The sign of z toward which the format's characters face by convention. */
  readonly facing: 1 | -1;
}

/** Constant, its clip library aside, and shared by its instances. Lengths are in the file's own units. */
export class Model {
  readonly #skeleton: Skeleton;
  readonly #meshes: readonly Mesh[];
  readonly #data: ModelData | null;
  readonly #animations = new AnimationLibrary();

  constructor(skeleton: Skeleton, meshes: readonly Mesh[] = [], data: ModelData | null = null) {
    this.#skeleton = checkInstance(skeleton, 'skeleton', Skeleton);
    this.#meshes = Object.freeze([...checkList(meshes, 'meshes')]);
    this.#data = data;
  }

  getSkeleton(): Skeleton {
    return this.#skeleton;
  }

  getMeshes(): readonly Mesh[] {
    return this.#meshes;
  }

  getAnimations(): AnimationLibrary {
    return this.#animations;
  }

  getData(): ModelData | null {
    return this.#data;
  }
}
