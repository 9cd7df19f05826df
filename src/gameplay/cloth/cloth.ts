import { checkName, checkNumber, invalidArgument } from '../../base/checks';
import { TumbleboneError } from '../../base/errors';
import type { FrameLike } from '../../base/math/frame';
import { readVec3, Vec3, type Vec3Like } from '../../base/math/vec3';
import { type WarningListener, warningListener } from '../../base/warnings';
import type { StaticCollider } from '../../physics/bodies/static-collider';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { MAX_DISTANCE, MAX_IGNORED_BODIES, MAX_SPEED } from '../../physics/limits';
import { readIgnored } from '../../physics/queries/options';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import { addSnapshotSection } from '../../physics/snapshot/sections';
import type { WorldCore } from '../../physics/world/world-core';
import { openCore } from '../common/arguments';
import { CALM, clothSystems, readWind } from './cloth-system';
import { type ClothOptions, MAX_CAPSULES, MAX_SIZE, MAX_SWING_SCALE, readDefinition } from './definition';
import { type ClothSide, greatestStretch, pointOn, trianglesOf, uvsOf } from './grid';
import { NativeCloth } from './native-cloth';
import { Sheet } from './sheet';
import { CLOTH_SECTION } from './snapshot';
import { type ClothWearer, describeCapsule, locateCapsules } from './wearer';

addSnapshotSection(CLOTH_SECTION);

/** In metres. A pin that goes farther at once has been teleported. */
const MAX_PIN_MOVE = 4;
const ANY_MOVE = -1;

type Body = GenericRigidBody | StaticCollider;

/** An array that is filled when it is asked for, and not again until the sheet has moved. */
interface CachedArray {
  readonly values: Float32Array;
  revision: number;
}

/** A sheet that steps with its world. Bodies push it, and neither they nor queries feel it. */
export class Cloth {
  readonly #sheet: Sheet;
  readonly #warn: WarningListener;
  readonly #warnedOf = new Set<number>();
  readonly #cache: Partial<Record<'positions' | ClothSide, CachedArray>> = {};

  /** The sheet hangs down the frame's -y, and its front faces the frame's +z. */
  constructor(world: RigidBodyWorld, options: ClothOptions, frame: FrameLike);
  /** @internal */
  constructor(restored: Sheet);
  constructor(source: RigidBodyWorld | Sheet, options?: ClothOptions, frame?: FrameLike) {
    this.#warn = warningListener(options?.onWarning);
    this.#sheet =
      source instanceof Sheet ? source : addSheet(openCore(source), options as ClothOptions, frame as FrameLike);
    this.#sheet.handle = this;
  }

  /** In the order of making. It is how to find those that a snapshot has brought back. */
  static all(world: RigidBodyWorld): Cloth[] {
    const core = openCore(world);
    return clothSystems.existing(core)?.sheets.map((sheet) => sheet.handle ?? new Cloth(sheet)) ?? [];
  }

  /** For every sheet of the world, in m/s. A gust of 0 is a steady wind, and one of 1 a squally one. */
  static setWind(world: RigidBodyWorld, velocity: Vec3Like, gust = 0): void {
    const core = openCore(world);
    const wind = readWind(velocity, gust);
    clothSystems.of(core).wind = wind;
  }

  static wind(world: RigidBodyWorld): { velocity: Vec3; gust: number } {
    const core = openCore(world);
    const { velocity, gust } = clothSystems.existing(core)?.wind ?? CALM;
    return { velocity: velocity.clone(), gust };
  }

  /** Sheets are numbered from 1 in each world, and keep their numbers in snapshots. */
  id(): number {
    return this.#sheet.id;
  }

  close(): void {
    if (this.closed()) return;
    const system = clothSystems.of(this.#open().core);
    system.setSheets(system.sheets.filter((sheet) => sheet !== this.#sheet));
  }

  [Symbol.dispose](): void {
    this.close();
  }

  /** Closing its world closes it, and so does restoring a snapshot that lacks it. */
  closed(): boolean {
    return this.#sheet.isClosed || this.#sheet.core.native.isClosed;
  }

  // Moving it

  /** Moves the pinned edge there during the next update. A jump of more than 4 m is a teleport. */
  pin(frame: FrameLike): this {
    this.#setPin(frame, MAX_PIN_MOVE);
    return this;
  }

  /** Takes the whole sheet there at once, with its shape and its motion. */
  teleport(frame: FrameLike): this {
    this.#setPin(frame, ANY_MOVE);
    return this;
  }

  /** Adds all of the velocity at the point, and none at the radius. */
  push(point: Vec3Like, radius: number, velocity: Vec3Like): this {
    const local = this.#sheet.core.native.origin.readLocal(point, 'point');
    checkNumber(radius, 'radius', 0.001, MAX_DISTANCE);
    const added = readVec3(velocity, 'velocity', MAX_SPEED);
    this.#open().native.push(local, radius, added);
    return this;
  }

  swingScale(): number {
    return this.#open().swingScale;
  }

  /** Multiplies every swing limit. */
  setSwingScale(scale: number): this {
    this.#open().swingScale = checkNumber(scale, 'scale', 0, MAX_SWING_SCALE);
    return this;
  }

  // What it keeps out of

  /** The sheet passes through them from now on. */
  ignore(bodies: Body | readonly Body[]): this {
    const added = readIgnored(bodies);
    const sheet = this.#open();
    const present = sheet.ignored.filter(({ link }) => link?.world === sheet.core.native);
    const isFull = sheet.ignored.length + added.length > MAX_IGNORED_BODIES;
    const ignored = [...new Set([...(isFull ? present : sheet.ignored), ...added])];
    if (ignored.length > MAX_IGNORED_BODIES) {
      throw new TumbleboneError('LIMIT_EXCEEDED', `A cloth ignores at most ${MAX_IGNORED_BODIES} bodies; use its mask`);
    }
    sheet.ignored = ignored;
    return this;
  }

  /** Between two bones or anchors of a wearer; with a `boneB` of null or '' a sphere. It acts from the next `follow`. */
  addCapsule(boneA: string, boneB: string | null, radius: number): number {
    const capsule = {
      boneA: checkName(boneA, 'boneA'),
      boneB: boneB === null || boneB === '' ? boneA : checkName(boneB, 'boneB'),
      radius: checkNumber(radius, 'radius', 0.001, MAX_SIZE),
    };
    const sheet = this.#open();
    if (sheet.capsules.length === MAX_CAPSULES) {
      throw new TumbleboneError('LIMIT_EXCEEDED', `A cloth has at most ${MAX_CAPSULES} capsules`);
    }
    sheet.capsules = [...sheet.capsules, capsule];
    return sheet.capsules.length - 1;
  }

  /** Moves the capsules to the wearer's present pose during the next update. Call it after `pin`. */
  follow(wearer: ClothWearer, placement?: FrameLike): this {
    const { capsules, core } = this.#open();
    const ends = locateCapsules(capsules, wearer, placement, core.native.origin);
    const sheet = this.#open();
    const holdsPin = ends.map(([a, b], index) => sheet.native.setCapsule(index, a, b, capsules[index].radius));
    sheet.noteTarget();
    for (let index = 0; index < capsules.length; index++) {
      if (!holdsPin[index] || this.#warnedOf.has(index)) continue;
      this.#warnedOf.add(index);
      this.#warn(`${describeCapsule(capsules[index])} holds the cloth's pinned edge. Narrow the cloth or the capsule.`);
    }
    return this;
  }

  // Reading it

  /** Of vertices, which run row by row from the top left. */
  columns(): number {
    return this.#sheet.native.definition.columns;
  }

  rows(): number {
    return this.#sheet.native.definition.rows;
  }

  /** Three floats for each vertex, measured from the world's `origin()`. Each call updates the same array. */
  positions(): Float32Array {
    return this.#read('positions');
  }

  /** Of unit length. Each call for a side updates the same array. */
  normals(side: ClothSide = 'front'): Float32Array {
    return this.#read(checkSideName(side));
  }

  /** u runs across from the left edge, and v down from the top. */
  uvs(): Float32Array {
    return uvsOf(this.#open().native.definition);
  }

  /** Three for each triangle, anticlockwise seen from that side. A lining is the back. */
  indices(side: ClothSide = 'front'): Uint32Array {
    return trianglesOf(this.#open().native.definition, checkSideName(side));
  }

  /** The point of its triangles that has those texture coordinates, in world space. */
  point(u: number, v: number, out = new Vec3()): Vec3 {
    const { core, native } = this.#open();
    pointOn(native.definition, this.positions(), checkNumber(u, 'u', 0, 1), checkNumber(v, 'v', 0, 1), out);
    return core.native.origin.shiftToWorld(out);
  }

  /** By what share of its length the most stretched edge along a row or a column is too long. */
  stretch(): number {
    return greatestStretch(this.#sheet.native.definition, this.positions());
  }

  #open(): Sheet {
    this.#sheet.core.native.open();
    if (this.#sheet.isClosed) throw new TumbleboneError('INVALID_STATE', 'The cloth is closed');
    return this.#sheet;
  }

  #setPin(frame: FrameLike, maxMove: number): void {
    const local = this.#sheet.core.native.origin.readLocalFrame(frame, 'frame');
    const sheet = this.#open();
    sheet.native.setPin(local, maxMove);
    sheet.noteTarget();
    sheet.revision++;
  }

  #read(what: 'positions' | ClothSide): Float32Array {
    const { native, revision } = this.#open();
    const length = 3 * this.columns() * this.rows();
    let cached = this.#cache[what];
    // The caller may have handed the last array's buffer to another thread.
    if (cached?.values.length !== length) {
      cached = { values: new Float32Array(length), revision: -1 };
      this.#cache[what] = cached;
    }
    const { values } = cached;
    if (cached.revision === revision) return values;
    if (what === 'positions') native.addon.readPositions(values);
    else native.addon.readNormals(values);
    if (what === 'back') for (let i = 0; i < length; i++) values[i] = -values[i];
    cached.revision = revision;
    return values;
  }
}

function checkSideName(side: ClothSide): ClothSide {
  if (side === 'front' || side === 'back') return side;
  throw invalidArgument('side', "'front' or 'back'", side);
}

function addSheet(core: WorldCore, options: ClothOptions, frame: FrameLike): Sheet {
  const definition = readDefinition(options);
  const local = core.native.origin.readLocalFrame(frame, 'frame');
  core.native.open();
  const system = clothSystems.of(core);
  const sheet = new Sheet(core, ++system.lastId, new NativeCloth(core.native, definition, local));
  system.setSheets([...system.sheets, sheet]);
  return sheet;
}
