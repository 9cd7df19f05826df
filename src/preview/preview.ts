/** The public face of previews. What draws them is loaded when first used. */
import { checkInstance, checkInteger, invalidArgument } from '../base/checks';
import { checkKeys } from '../model/check-keys';
import { Model } from '../model/model';
import { checkProfile } from '../ragdoll/check-profile';
import type { RagdollProfile } from '../ragdoll/profile';
import type { ClipChoice } from './clip-choice';
import { type PreviewView, VIEWS } from './stage';

export interface PreviewOptions extends ClipChoice {
  /** Whence the figure is seen; "angle" by default. */
  readonly view?: PreviewView;
  /** Shows this profile's shapes over the figure. */
  readonly colliders?: RagdollProfile;
}

export interface SheetOptions extends PreviewOptions {
  /** How many moments of each clip, from 1 to 32; 7 by default. */
  readonly columns?: number;
  /** The side of each picture in pixels, from 64 to 2048. By default 224, or more on a sheet of one picture. */
  readonly cellSize?: number;
}

export interface SheetCell {
  readonly seconds: number;
  /** In pixels. */
  readonly left: number;
  readonly top: number;
}

export interface ContactSheet {
  readonly png: Uint8Array;
  readonly width: number;
  readonly height: number;
  readonly cellSize: number;
  /** In the order drawn. The clip is null for the default pose. */
  readonly takes: readonly { readonly clip: string | null; readonly cells: readonly SheetCell[] }[];
  /** What was left out. */
  readonly warnings: readonly string[];
}

/** @internal */
export type SheetSettings = SheetOptions & Required<Pick<SheetOptions, 'view' | 'columns' | 'cellSize'>>;

export const MAX_COLUMNS = 32;
export const MIN_CELL_SIZE = 64;
export const MAX_CELL_SIZE = 2048;

const PREVIEW_KEYS = ['clips', 'limit', 'view', 'colliders'] as const;

function checkPreview(model: Model, { view = 'angle', colliders }: PreviewOptions): PreviewView {
  checkInstance(model, 'model', Model);
  if (colliders !== undefined) checkProfile(colliders, model.getSkeleton());
  if (Object.hasOwn(VIEWS, view)) return view;
  throw invalidArgument('view', `one of ${Object.keys(VIEWS).join(', ')}`, view);
}

/** Draws a model's clips as a PNG, with a row of moments for each. It needs no browser, GPU or addon. */
export async function drawContactSheet(model: Model, options: SheetOptions = {}): Promise<ContactSheet> {
  const { columns = 7, cellSize } = checkKeys(options, 'options', [...PREVIEW_KEYS, 'columns', 'cellSize']);
  const view = checkPreview(model, options);
  const usualSize = model.getAnimations().clips().size === 0 ? 640 : 224;
  const settings = {
    ...options,
    view,
    columns: checkInteger(columns, 'columns', 1, MAX_COLUMNS),
    cellSize: checkInteger(cellSize ?? usualSize, 'cellSize', MIN_CELL_SIZE, MAX_CELL_SIZE),
  };
  return (await import('./sheet/draw-sheet')).drawSheet(model, settings);
}
