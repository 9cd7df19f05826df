/** Geometry files of Bedrock, GeckoLib and AzureLib, which share one format. */

import { type Fields, isJsonObject } from '../../base/json/lenient-json';
import { checkCount } from '../../base/limits';
import { getOrAdd, sum } from '../../base/lists';
import { nameList, quote } from '../../base/text';
import { invalidFile } from '../file-errors';
import { rotationZyx } from './axes';
import { readCube, readDegrees, readPolyMesh, readPosition } from './bedrock-shapes';
import { isAbsent, readDivisor, readFields, readFlag, readObjects, readText } from './fields';
import { type Face, type Figure, type Locator, nameIndex, type Part, rotateFaces, type TextureSize } from './figure';
import { MAX_ANCESTORS, MAX_BONES, MAX_ELEMENTS } from './limits';

const MODERN_KEY = 'minecraft:geometry';
const OLD_PREFIX = 'geometry.';
const DEFAULT_TEXTURE_SIZE = 64;

interface Geometry {
  readonly identifier: string;
  /** The identifier of the one that it inherits from. */
  readonly base?: string;
  readonly width: unknown;
  readonly height: unknown;
  readonly bones: readonly Fields[];
}

export function isGeometryFile(file: Fields): boolean {
  return Object.keys(file).some((key) => key === MODERN_KEY || key.startsWith(OLD_PREFIX));
}

function describe(title: string, description: Fields, bones: unknown): Geometry {
  const [identifier, base] = title.split(new RegExp(`:(?=${OLD_PREFIX})`));
  const width = description.texture_width ?? description.texturewidth;
  const height = description.texture_height ?? description.textureheight;
  return { identifier, base, width, height, bones: readObjects(bones, `the bones of ${quote(identifier)}`) };
}

/** Before version 1.12, each geometry is a key of the file, as `geometry.child:geometry.base`. */
function listGeometries(file: Fields): Geometry[] {
  const listed = file[MODERN_KEY];
  const modern = readObjects(isJsonObject(listed) ? [listed] : listed, MODERN_KEY).map((geometry) => {
    const description = readFields(geometry.description, "a geometry's description");
    return describe(readText(description.identifier, "a geometry's identifier"), description, geometry.bones);
  });
  const old = Object.keys(file)
    .filter((key) => key.startsWith(OLD_PREFIX))
    .map((key) => {
      const geometry = readFields(file[key], quote(key));
      return describe(key, geometry, geometry.bones);
    });
  return [...modern, ...old];
}

function chooseGeometry(all: readonly Geometry[], wanted: string | undefined, warnings: string[]): Geometry {
  if (all.length === 0) throw invalidFile('it holds no geometry');
  const names = nameList(all.map(({ identifier }) => identifier));
  if (wanted === undefined) {
    if (all.length > 1) warnings.push(`The file holds ${names}. The first is used; the geometry option picks another.`);
    return all[0];
  }
  const found = all.find(({ identifier }) => identifier === wanted || identifier === OLD_PREFIX + wanted);
  if (found === undefined) throw invalidFile(`it has no ${quote(wanted)}, only ${names}`);
  return found;
}

/** Minecraft ignores the case of bones' names. */
const keyOf = (name: unknown): string => readText(name, "a bone's name").toLowerCase();

/** A bone adds its cubes to those that it inherits, unless it says `reset`. */
function mergeBone(versions: readonly Fields[]): Fields {
  const lastReset = versions.findLastIndex(({ reset }) => readFlag(reset));
  const cubes = versions.slice(Math.max(lastReset, 0)).flatMap((bone) => bone.cubes ?? []);
  return { ...Object.fromEntries(versions.flatMap((bone) => Object.entries(bone))), cubes };
}

/** `line` is a geometry and then its ancestors. */
function inherit(line: readonly Geometry[]): Geometry {
  const versionsByName = new Map<string, Fields[]>();
  for (const bone of line.toReversed().flatMap(({ bones }) => bones)) {
    getOrAdd(versionsByName, keyOf(bone.name), () => []).push(bone);
  }
  return {
    ...line[0],
    width: line.find(({ width }) => !isAbsent(width))?.width,
    height: line.find(({ height }) => !isAbsent(height))?.height,
    bones: Array.from(versionsByName.values(), mergeBone),
  };
}

function withAncestors(geometry: Geometry, all: readonly Geometry[], warnings: string[]): Geometry {
  const byIdentifier = new Map(all.map((other) => [other.identifier, other]));
  const line = new Set([geometry]);
  for (const { identifier, base } of line) {
    if (base === undefined) continue;
    const found = byIdentifier.get(base);
    if (found) line.add(found);
    else warnings.push(`${quote(identifier)} inherits from ${quote(base)}, which is not in the file.`);
  }
  checkCount(line.size - 1, MAX_ANCESTORS, 'geometries that one inherits from');
  const bones = [...line].flatMap((each) => each.bones);
  checkCount(bones.length, MAX_BONES, 'bones');
  checkCount(sum(bones.map(({ cubes }) => (Array.isArray(cubes) ? cubes.length : 0))), MAX_ELEMENTS, 'cubes');
  return line.size === 1 ? geometry : inherit([...line]);
}

function readFaces(bone: Fields, size: TextureSize, place: string): Face[] {
  if (readFlag(bone.neverRender)) return [];
  const cubes = readObjects(bone.cubes, `the cubes of ${place}`);
  const meshPlace = `the poly_mesh of ${place}`;
  const faces = [
    ...cubes.flatMap((cube, index) => readCube(cube, bone, size, `cube ${index + 1} of ${place}`)),
    ...readPolyMesh(readFields(bone.poly_mesh, meshPlace), size, meshPlace),
  ];
  // This turns the bone's own cubes, and not its children.
  const rotation = rotationZyx(readDegrees(bone.bind_pose_rotation, `the bind_pose_rotation of ${place}`));
  return rotateFaces(faces, rotation, readPosition(bone.pivot, `the pivot of ${place}`));
}

function readLocators(bone: Fields, place: string): Locator[] {
  return Object.entries(readFields(bone.locators, `the locators of ${place}`)).map(([name, value]) => {
    const { offset, rotation }: Fields = isJsonObject(value) ? value : { offset: value };
    return {
      // Blockbench marks the null objects that it exports.
      name: name.replace(/^_null_/, ''),
      position: readPosition(offset, `the offset of locator ${quote(name)}`),
      degrees: readDegrees(rotation, `the rotation of locator ${quote(name)}`),
    };
  });
}

function readParts({ bones, width, height }: Geometry, warnings: string[]): Part[] {
  const size = {
    width: readDivisor(width, 'texture_width', DEFAULT_TEXTURE_SIZE),
    height: readDivisor(height, 'texture_height', DEFAULT_TEXTURE_SIZE),
  };
  const names = bones.map((bone) => readText(bone.name, "a bone's name"));
  const indexOf = nameIndex(names);
  return bones.map((bone, index) => {
    const place = `bone ${quote(names[index])}`;
    const parentName = readText(bone.parent, `the parent of ${place}`);
    const parent = parentName === '' ? null : indexOf(parentName);
    if (parentName !== '' && parent === null) {
      warnings.push(`The parent of ${place}, ${quote(parentName)}, is missing, so the bone is a root.`);
    }
    return {
      name: names[index],
      parent,
      pivot: readPosition(bone.pivot, `the pivot of ${place}`),
      degrees: readDegrees(bone.rotation, `the rotation of ${place}`),
      faces: readFaces(bone, size, place),
      locators: readLocators(bone, place),
    };
  });
}

export function readGeometry(file: Fields, identifier: string | undefined, warnings: string[]): Figure {
  const all = listGeometries(file);
  const geometry = withAncestors(chooseGeometry(all, identifier, warnings), all, warnings);
  return { format: 'Bedrock geometry', identifier: geometry.identifier, parts: readParts(geometry, warnings) };
}
