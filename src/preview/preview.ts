/** The public face of previews. What makes them is loaded when first used. */

import { checkBoolean, checkInstance, checkInteger, checkName, checkNumber, invalidArgument } from '../base/checks';
import { checkChoice, checkKeys } from '../base/choices';
import { Model } from '../model/model';
import { checkProfile } from '../ragdoll/profile/check-profile';
import type { RagdollProfile } from '../ragdoll/profile/profile';
import type { ClipChoice } from './clip-choice';
import { type GroundLevel, type PreviewView, VIEWS } from './framing';

/** What a take falls on, in the model's space and the file's units. */
export interface PreviewScenery {
  readonly positions: Float32Array;
  readonly triangles: Uint32Array;
  readonly groundLevel: number;
}

/** A Map will do. It is asked only for the clips that are shown. */
export interface Sceneries {
  get(clip: string): PreviewScenery | undefined;
}

export interface PreviewOptions extends ClipChoice {
  /** Whence the figure is seen; "angle" by default. */
  readonly view?: PreviewView;
  /** By default 0, or the soles of a figure that was not modelled on it. */
  readonly ground?: GroundLevel;
  /** Shows this profile's shapes over the figure. */
  readonly colliders?: RagdollProfile;
  /** By the names of clips, as `TakeMaker.sceneryOf` gives them. Each replaces `ground` for its clip. */
  readonly sceneries?: Sceneries;
}

export interface SheetOptions extends PreviewOptions {
  /** How many moments of each clip, from 1 to 32; 7 by default. */
  readonly columns?: number;
  /** The side of each picture in pixels, from 64 to 2048. By default 224, or 640 on a sheet of one picture. */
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

export interface PageOptions extends PreviewOptions {
  readonly title?: string;
  /** Whether the colliders' switch starts on, as it does by default. */
  readonly showColliders?: boolean;
}

export interface ViewerPage {
  readonly html: string;
  /** In the order listed. The clip is null for the default pose. */
  readonly takes: readonly { readonly clip: string | null; readonly duration: number }[];
  /** What was left out. */
  readonly warnings: readonly string[];
}

export const MAX_COLUMNS = 32;
export const MIN_CELL_SIZE = 64;
export const MAX_CELL_SIZE = 2048;

const PREVIEW_KEYS = ['clips', 'limit', 'view', 'ground', 'colliders', 'sceneries'] as const;

function checkPreview(model: Model, { view, ground, colliders, sceneries }: PreviewOptions): void {
  checkInstance(model, 'model', Model);
  if (view !== undefined) checkChoice(view, 'view', Object.keys(VIEWS));
  if (ground !== undefined && ground !== 'lowest') checkNumber(ground, 'ground, unless it is "lowest",');
  if (colliders !== undefined) checkProfile(colliders, model.getSkeleton());
  if (sceneries !== undefined && typeof sceneries?.get !== 'function')
    throw invalidArgument('sceneries', 'a Map', sceneries);
}

/** Draws a model's clips as a PNG, with a row of moments for each. It needs no browser, GPU or addon. */
export async function drawContactSheet(model: Model, options: SheetOptions = {}): Promise<ContactSheet> {
  const { columns, cellSize } = checkKeys(options, 'options', [...PREVIEW_KEYS, 'columns', 'cellSize']);
  checkPreview(model, options);
  if (columns !== undefined) checkInteger(columns, 'columns', 1, MAX_COLUMNS);
  if (cellSize !== undefined) checkInteger(cellSize, 'cellSize', MIN_CELL_SIZE, MAX_CELL_SIZE);
  return (await import('./sheet/draw-sheet')).drawSheet(model, options);
}

/** Makes one HTML file that plays a model's clips, and needs nothing beside it. */
export async function makeViewerPage(model: Model, options: PageOptions = {}): Promise<ViewerPage> {
  const { title, showColliders } = checkKeys(options, 'options', [...PREVIEW_KEYS, 'title', 'showColliders']);
  checkPreview(model, options);
  if (title !== undefined) checkName(title, 'title');
  if (showColliders !== undefined) checkBoolean(showColliders, 'showColliders');
  return (await import('./page/make-page')).makePage(model, options);
}
