import type { Vec3 } from '../../base/math/vec3';
import type { ModelData } from '../../model/model';
import type { Skeleton } from '../../model/skeleton';
import type { MmdDocument } from './document';
import type { MmdManifest } from './manifest';
import type { MmdSpace } from './space';

/** @internal How a model was loaded. The lists grow until it is finished. */
export interface MmdLoadContext {
  readonly space: MmdSpace;
  readonly manifest: MmdManifest | null;
  readonly files: string[];
  readonly warnings: string[];
}

const dataBySkeleton = new WeakMap<Skeleton, MmdModelData>();

/** @internal A sampler is handed only a pose, and must find the file's names and scale from that. */
export function mmdDataOf(skeleton: Skeleton): MmdModelData | null {
  return dataBySkeleton.get(skeleton) ?? null;
}

/** What `model.getData()` gives for a PMX or PMD file. */
export class MmdModelData implements ModelData {
  readonly format: MmdDocument['format'];
  readonly facing = 1;
  readonly metresPerUnit = 1;
  /** Metres in one of MMD's units, along each axis. */
  readonly scale: Readonly<Vec3>;
  /** Null if there is none beside the file. */
  readonly manifest: MmdManifest | null;
  readonly files: readonly string[];
  readonly warnings: readonly string[];

  /** @internal */
  constructor(
    /** All that was read. A bone's `sourceIndex` and a morph's `index` count in it. */
    readonly document: MmdDocument,
    { space, manifest, files, warnings }: MmdLoadContext,
  ) {
    this.format = document.format;
    this.scale = space.scale;
    this.manifest = manifest;
    this.files = files;
    this.warnings = warnings;
  }

  configureSkeleton(skeleton: Skeleton): void {
    dataBySkeleton.set(skeleton, this);
  }
}
