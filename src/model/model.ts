import { checkInstance, checkList, checkObject } from '../base/checks';
import { type Anchor, type AnchorDefinition, bindAnchor } from './anchor';
import { AnimationLibrary } from './animation-library';
import type { AuthoredPhysics } from './dynamics/authored-physics';
import type { Mesh } from './meshes/mesh';
import { type ChannelDefinitions, type Morph, PoseLayout } from './pose-layout';
import { Skeleton } from './skeleton';

/** What the file that a model came from says about it as a whole. */
export interface ModelData {
  /** Such as "glTF" or "VRM 0.x". */
  readonly format: string;
  /** The sign of z toward which the format's characters face by convention. */
  readonly facing: 1 | -1;
  /** Where the format fixes its unit of length. */
  readonly metresPerUnit?: number;
  /** Every file that the model was read from, which no output may replace. */
  readonly files?: readonly string[];
  /** What was wrong in the file, or left out, but did not stop it from loading. */
  readonly warnings?: readonly string[];
  /** Called first while a model is made, to give its skeleton what the format defines, such as IK chains. */
  configureSkeleton?(skeleton: Skeleton): void;
  /** Called last, on the finished model, to register clips and define anchors. */
  configureModel?(model: Model): void;
}

/** What a model has besides bones and meshes. */
export interface ModelParts extends ChannelDefinitions {
  readonly anchors?: readonly AnchorDefinition[];
  readonly physics?: AuthoredPhysics;
}

/** Constant, its clip library and anchors aside, and shared by its instances. Lengths are in the file's own units. */
export class Model {
  /** @internal */
  readonly poseLayout: PoseLayout;
  readonly #skeleton: Skeleton;
  readonly #meshes: readonly Mesh[];
  readonly #data: ModelData | null;
  readonly #physics: AuthoredPhysics | null;
  readonly #animations = new AnimationLibrary();
  readonly #anchors = new Map<string, Anchor>();

  constructor(skeleton: Skeleton, meshes: readonly Mesh[] = [], data: ModelData | null = null, parts: ModelParts = {}) {
    this.#skeleton = checkInstance(skeleton, 'skeleton', Skeleton);
    this.#meshes = Object.freeze([...checkList(meshes, 'meshes')]);
    this.#data = data;
    this.poseLayout = new PoseLayout(skeleton, checkObject(parts, 'parts'));
    this.#physics = parts.physics ?? null;
    this.#animations.layout = this.poseLayout;
    for (const anchor of checkList(parts.anchors ?? [], 'anchors')) this.defineAnchor(anchor);
    data?.configureSkeleton?.(skeleton);
    data?.configureModel?.(this);
  }

  getSkeleton(): Skeleton {
    return this.#skeleton;
  }

  getMeshes(): readonly Mesh[] {
    return this.#meshes;
  }

  getMorphs(): readonly Morph[] {
    return this.poseLayout.morphs;
  }

  /** Null if there is none of that name. */
  morph(name: string): Morph | null {
    return this.poseLayout.morph(name);
  }

  /** Replaces an anchor of the same name. */
  defineAnchor(definition: AnchorDefinition): Anchor {
    const anchor = bindAnchor(definition, this.#skeleton);
    this.#anchors.set(anchor.name, anchor);
    return anchor;
  }

  /** Null if none of that name has been defined. */
  anchor(name: string): Anchor | null {
    return this.#anchors.get(name) ?? null;
  }

  getAnimations(): AnimationLibrary {
    return this.#animations;
  }

  /** Null unless its file has rigid bodies. */
  getPhysics(): AuthoredPhysics | null {
    return this.#physics;
  }

  getData(): ModelData | null {
    return this.#data;
  }
}
