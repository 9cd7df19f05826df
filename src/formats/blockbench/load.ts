import { resolve } from 'node:path';
import type { Fields } from '../../base/json/lenient-json';
import { isJsonObject, parseLenientJson } from '../../base/json/lenient-json';
import { checkCount } from '../../base/limits';
import { uniqueName } from '../../base/text';
import type { Model } from '../../model/model';
import { blameFile } from '../blame';
import { unsupportedFile } from '../file-errors';
import { type OpenFile, openFile } from '../files';
import type { LoadRequest } from '../load-request';
import { isBbmodel, readBbmodel, readVersion } from './bbmodel';
import { isGeometryFile, readGeometry } from './bedrock-geometry';
import { buildModel } from './build-model';
import type { AnimationSource } from './clips/animation-source';
import { readBbmodelAnimations } from './clips/bbmodel-animations';
import { isAnimationFile, readBedrockAnimations } from './clips/bedrock-animations';
import { AnimationCompiler } from './clips/compile-animation';
import { BlockbenchSampler } from './clips/sampler';
import { findAnimationFile, findGeometryFile } from './companions';
import type { Figure } from './figure';
import { JSON_LIMITS, MAX_CLIPS } from './limits';

interface Document {
  readonly path: string | null;
  readonly json: Fields;
}

async function parse({ path, bytes }: OpenFile): Promise<Document> {
  const json = await blameFile(path, async () => parseLenientJson(bytes, JSON_LIMITS));
  return { path, json: isJsonObject(json) ? json : {} };
}

function readFigure(json: Fields, geometry: string | undefined, warnings: string[]): Figure {
  if (isBbmodel(json)) return readBbmodel(json, readVersion(json), warnings);
  if (isGeometryFile(json)) return readGeometry(json, geometry, warnings);
  if (isAnimationFile(json)) {
    throw unsupportedFile(
      'it holds only animations, and no geometry of its name lies beside it. Load the geometry instead',
    );
  }
  if (Array.isArray(json.elements)) throw unsupportedFile('it is a Java block or item model. Save it as a .bbmodel');
  throw unsupportedFile('it is JSON, but not glTF, a Blockbench project or a Bedrock geometry');
}

function readAnimations({ path, json }: Document): Promise<AnimationSource[]> {
  return blameFile(path, async () => {
    if (isBbmodel(json)) return readBbmodelAnimations(json, readVersion(json).major);
    if (isAnimationFile(json)) return readBedrockAnimations(json);
    throw unsupportedFile('it is not an animation file: it has no "animations"');
  });
}

/** A blank name becomes `animation_<index>`, and a repeated one gains `#<index>`. */
function byUniqueName(sources: readonly AnimationSource[]): Map<string, AnimationSource> {
  const named = new Map<string, AnimationSource>();
  for (const [index, source] of sources.entries()) {
    const name = uniqueName(source.name.trim() === '' ? `animation_${index}` : source.name, index, named);
    named.set(name, { ...source, name });
  }
  return named;
}

async function assemble(main: Document, animated: readonly Document[], request: LoadRequest): Promise<Model> {
  const warnings: string[] = [];
  const figure = await blameFile(main.path, async () => readFigure(main.json, request.geometry, warnings));
  const sources = byUniqueName((await Promise.all(animated.map(readAnimations))).flat());
  return blameFile(main.path, async () => {
    checkCount(sources.size, MAX_CLIPS, 'clips');
    const files = [main, ...animated].flatMap(({ path }) => (path === null ? [] : resolve(path)));
    const model = buildModel(figure, [...new Set(files)], warnings);
    const compiler = new AnimationCompiler(figure.parts, model.getSkeleton(), warnings);
    const wanted = new Set(request.selectClips([...sources.keys()]));
    for (const [name, source] of sources) {
      if (wanted.has(name)) model.getAnimations().register(name, BlockbenchSampler, compiler.compile(source));
    }
    return model;
  });
}

async function parseFound(path: string | null): Promise<Document[]> {
  return path === null ? [] : [await parse(await openFile(path))];
}

/** Takes a project, a geometry, or an animation file that has its geometry beside it. Null if it is glTF after all. */
export async function loadBlockbench(file: OpenFile, request: LoadRequest): Promise<Model | null> {
  const given = await parse(file);
  const { path, json } = given;
  if (isJsonObject(json.asset)) return null;
  const extra = await Promise.all((request.animationFiles ?? []).map(parse));
  if (isBbmodel(json)) return assemble(given, [given, ...extra], request);
  if (isGeometryFile(json)) {
    const looksBeside = request.animationFiles === null && path !== null;
    const beside = await parseFound(looksBeside ? await findAnimationFile(path) : null);
    return assemble(given, [...(isAnimationFile(json) ? [given] : []), ...beside, ...extra], request);
  }
  const [geometry = given] = await parseFound(
    isAnimationFile(json) && path !== null ? await findGeometryFile(path) : null,
  );
  return assemble(geometry, [given, ...extra], request);
}
