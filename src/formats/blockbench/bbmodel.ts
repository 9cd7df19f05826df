/** The figure in a Blockbench project. */

import { type Fields, isJsonObject } from '../../base/json/lenient-json';
import { checkCount, tallyUpTo } from '../../base/limits';
import { getOrAdd } from '../../base/lists';
import { Vec3 } from '../../base/math/vec3';
import { printable, quote } from '../../base/text';
import { unsupportedFile } from '../file-errors';
import { readCube, readMesh } from './bbmodel-shapes';
import { readSurfaces, type SurfaceOf } from './bbmodel-textures';
import { readFields, readFlag, readList, readNumber, readObjects, readText, readVector } from './fields';
import { type Face, type Figure, type Influence, moveFaces, type Part } from './figure';
import { MAX_BONES, MAX_ELEMENTS, MAX_REPEATED_VALUES } from './limits';

const NEWEST_VERSION = 5;
/** What Blockbench calls the bone that it exports for elements outside any group. */
const LOOSE_BONE = 'bb_main';
/** Weights name a mesh by the start of its uuid. */
const MESH_KEY_LENGTH = 6;

interface Version {
  readonly text: string;
  readonly major: number;
  readonly minor: number;
}

/** Where the outliner puts something. */
interface OutlinerSlot {
  readonly part: number | null;
  /** What its coordinates count from: the model's origin in a group, and the parent's pivot in an armature. */
  readonly origin: Vec3;
  readonly isExported: boolean;
}

const TOP: OutlinerSlot = { part: null, origin: Vec3.ZERO, isExported: true };

export function isBbmodel(file: Fields): boolean {
  return (
    isJsonObject(file.meta) && ['format_version', 'format', 'model_format'].some((key) => key in Object(file.meta))
  );
}

export function readVersion(file: Fields): Version {
  const meta = readFields(file.meta, 'meta');
  const text = readText(meta.format_version ?? meta.format ?? '4.0', 'meta.format_version');
  const [major, minor = 0] = text.split('.').map((part) => Number.parseInt(part, 10));
  if (major <= NEWEST_VERSION) return { text, major, minor };
  const problem = `it is a .bbmodel of version ${printable(text)}, and only those up to ${NEWEST_VERSION} are read`;
  throw unsupportedFile(problem);
}

function byUuid(items: readonly Fields[]): Map<unknown, Fields> {
  return new Map(items.filter(({ uuid }) => uuid !== undefined).map((item) => [item.uuid, item]));
}

class ProjectReader {
  readonly parts: Part[] = [];
  readonly #slots = new Map<unknown, OutlinerSlot>();
  readonly #influencesByVertex = new Map<string, Influence[]>();
  readonly #surfaceOf: SurfaceOf;
  readonly #addRepeats = tallyUpTo(MAX_REPEATED_VALUES, 'values in its outliner and its weights');
  #loosePart: number | null = null;

  constructor(
    file: Fields,
    private readonly version: Version,
    private readonly warnings: string[],
  ) {
    this.#surfaceOf = readSurfaces(file);
    const elements = readObjects(file.elements ?? file.cubes, 'elements');
    checkCount(elements.length, MAX_ELEMENTS, 'elements');
    this.#walkOutliner(file.outliner, byUuid([...elements, ...readObjects(file.groups, 'groups')]));
    for (const element of elements) this.#addElement(element, this.#slots.get(element.uuid) ?? TOP);
  }

  /** Version 4 writes a group in the outliner itself, and version 5 only its uuid. Without recursion, as files nest deeply. */
  #walkOutliner(outliner: unknown, described: ReadonlyMap<unknown, Fields>): void {
    const pending = readList(outliner, 'outliner')
      .map((node) => ({ node, slot: TOP }))
      .reverse();
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      const written = isJsonObject(next.node) ? next.node : { uuid: next.node };
      const node = { ...described.get(written.uuid), ...written };
      this.#addRepeats(Object.keys(node).length);
      const isBone = isJsonObject(next.node) ? !('from' in node || 'vertices' in node) : node.type === 'armature_bone';
      if (!isBone) this.#slots.set(node.uuid, next.slot);
      const slot = isBone ? this.#addPart(node, next.slot) : next.slot;
      for (const child of readList(written.children, "a group's children").toReversed()) {
        pending.push({ node: child, slot });
      }
    }
  }

  #addPart(node: Fields, slot: OutlinerSlot): OutlinerSlot {
    const name = readText(node.name, "a group's name");
    this.#addRepeats(name.length);
    const place = `group ${quote(name)}`;
    const pivot = readVector(node.origin, `the origin of ${place}`).add(slot.origin);
    const { x, y, z } = readVector(node.rotation, `the rotation of ${place}`);
    const { major, minor } = this.version;
    const isZFlipped = major < 3 || (major === 3 && minor < 2);
    const uuid = readText(node.uuid, `the uuid of ${place}`);
    const part = this.parts.length;
    checkCount(part + 1, MAX_BONES, 'bones');
    const degrees = new Vec3(x, y, isZFlipped ? -z : z);
    this.parts.push({ name, uuid, parent: slot.part, pivot, degrees, faces: [], locators: [] });
    for (const [vertex, weight] of Object.entries(readFields(node.vertex_weights, `the weights of ${place}`))) {
      this.#addRepeats(1);
      const influence = { part, weight: readNumber(weight, `a weight of ${place}`) };
      getOrAdd(this.#influencesByVertex, vertex, () => []).push(influence);
    }
    const origin = node.type === 'armature' || node.type === 'armature_bone' ? pivot : Vec3.ZERO;
    return { part, origin, isExported: slot.isExported && readFlag(node.export, true) };
  }

  #partAt({ part }: OutlinerSlot): Part {
    if (part !== null) return this.parts[part];
    this.#loosePart ??= this.#addPart({ name: LOOSE_BONE }, TOP).part;
    return this.#partAt({ ...TOP, part: this.#loosePart });
  }

  #addElement(element: Fields, slot: OutlinerSlot): void {
    const name = readText(element.name, "an element's name");
    const type = readText(element.type ?? 'cube', "an element's type");
    const place = `${printable(type)} ${quote(name)}`;
    if (type === 'locator' || type === 'null_object') {
      const position = readVector(element.position ?? element.from, `the position of ${place}`).add(slot.origin);
      const degrees = readVector(element.rotation, `the rotation of ${place}`);
      this.#partAt(slot).locators.push({ name, position, degrees });
      if (element.ik_target) {
        this.warnings.push(`The IK of ${place} is not read; bake it into keyframes in Blockbench.`);
      }
    } else if (type === 'cube' || type === 'mesh') {
      if (!slot.isExported || !readFlag(element.export, true) || !readFlag(element.visibility, true)) return;
      const faces = type === 'cube' ? readCube(element, this.#surfaceOf, place) : this.#readMesh(element, place);
      for (const face of moveFaces(faces, (position) => position.add(slot.origin))) this.#partAt(slot).faces.push(face);
    } else if (!type.startsWith('armature')) {
      this.warnings.push(`The ${place} is left out: only cubes, meshes and locators are read.`);
    }
  }

  #readMesh(mesh: Fields, place: string): Face[] {
    const meshKey = readText(mesh.uuid, `the uuid of ${place}`).slice(0, MESH_KEY_LENGTH);
    const influencesOf = (vertex: string): Influence[] | undefined => {
      const influences = this.#influencesByVertex.get(`${meshKey}:${vertex}`) ?? this.#influencesByVertex.get(vertex);
      this.#addRepeats(influences?.length ?? 0);
      return influences;
    };
    return readMesh(mesh, this.#surfaceOf, influencesOf, place);
  }
}

export function readBbmodel(file: Fields, version: Version, warnings: string[]): Figure {
  const names = [file.model_identifier, file.geometry_name, file.name];
  const identifier = String(names.find((name) => typeof name === 'string' && name !== '') ?? '');
  return { format: `Blockbench ${version.text}`, identifier, parts: new ProjectReader(file, version, warnings).parts };
}
