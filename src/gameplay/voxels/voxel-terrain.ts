import { STATE_LINEAR_VELOCITY } from '../../../binding/addon';
import { checkBoolean, checkFunction, checkInteger, checkNumber } from '../../base/checks';
import { readDirection, readVec3, type Vec3, type Vec3Like } from '../../base/math/vec3';
import { type WarningListener, warningListener } from '../../base/warnings';
import { type BodyDefinition, checkCoefficient } from '../../physics/bodies/body-definition';
import { hasGroup, Layer } from '../../physics/collision-filter';
import type { CollisionEnvironment } from '../../physics/environment/environment';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { MAX_POSITION } from '../../physics/limits';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import type { WorldCore } from '../../physics/world/world-core';
import { clothSystems } from '../cloth/cloth-system';
import type { Sheet } from '../cloth/sheet';
import { openCore, withDefaults } from '../common/arguments';
import { type Bounds, contains, newBounds, overlaps, volumeWithin } from '../common/bounds';
import { type BlockHit, castAtBlocks } from './block-ray';
import { type BlockSource, blocksAround, checkBlockPosition, forEachBlock, readBlock } from './block-source';
import type { HeldBlocks } from './held-blocks';
import { isCharacter, readBodyReach, readSheetReach } from './reach';
import { heldBy, MAX_SCANNED_BLOCKS, startHolding } from './terrain-section';

/** A ragdoll profile's `settings.environment` fits. */
export interface VoxelTerrainOptions {
  /** False gives worlds no terrain. */
  readonly enabled?: boolean;
  /** How often held blocks are read again, in ticks of 1/20 s; by default 1. With 0, only `blockChanged` tells. */
  readonly refreshIntervalTicks?: number;
  /** How far around a body blocks are held; by default 0.25 m. */
  readonly padding?: number;
  readonly friction?: number;
  readonly restitution?: number;
  /** A body that would need more gets no terrain, and a warning; by default 4,096. */
  readonly maxScannedBlocks?: number;
  readonly onWarning?: WarningListener;
}

const DEFAULTS: Required<VoxelTerrainOptions> = {
  enabled: true,
  refreshIntervalTicks: 1,
  padding: 0.25,
  friction: 0.8,
  restitution: 0,
  maxScannedBlocks: 4096,
  onWarning: warningListener(undefined),
};

const TICKS_PER_SECOND = 20;
/** A new range covers this much travel, so that it lasts for a few steps. */
const LOOK_AHEAD_SECONDS = 0.1;
const MAX_RAY_LENGTH = 4096;
/** A sheet's range goes by this less its id, which is far above any body's. */
const SHEET_KEYS = 2 ** 52;
const NO_SHEETS: readonly Sheet[] = [];

function meetsTerrain({ type, trims, properties }: BodyDefinition): boolean {
  // A kinematic body meets none itself, but may stand for a character or a living ragdoll that does.
  if (type !== 'dynamic') return type === 'kinematic' && !properties.isSensor;
  const ignoresIt = hasGroup(properties.filter.ignored, Layer.STATIC) && trims.length === 0;
  return !(properties.isSensor || properties.passesTerrain || ignoresIt);
}

/** Terrain of blocks, which any number of worlds can share. Each holds only the blocks around what moves in it. */
export class VoxelTerrain implements CollisionEnvironment {
  readonly #source: BlockSource;
  readonly #settings: Required<VoxelTerrainOptions>;
  readonly #worlds = new Set<WeakRef<WorldCore>>();
  readonly #references = new WeakMap<WorldCore, WeakRef<WorldCore>>();
  readonly #warnedOf = new WeakSet<GenericRigidBody | Sheet>();
  readonly #needed = newBounds();
  /** Of what is being followed. */
  readonly #reach = newBounds();
  readonly #velocity = new Float64Array(3);

  constructor(source: BlockSource, options: VoxelTerrainOptions = {}) {
    this.#source = checkFunction(source, 'source');
    const given = withDefaults(options, DEFAULTS, 'options');
    this.#settings = {
      enabled: checkBoolean(given.enabled, 'enabled'),
      refreshIntervalTicks: checkInteger(given.refreshIntervalTicks, 'refreshIntervalTicks', 0, 2 ** 31),
      padding: checkNumber(given.padding, 'padding', 0),
      friction: checkCoefficient('friction', given.friction),
      restitution: checkCoefficient('restitution', given.restitution),
      maxScannedBlocks: checkInteger(given.maxScannedBlocks, 'maxScannedBlocks', 1, MAX_SCANNED_BLOCKS),
      onWarning: warningListener(given.onWarning),
    };
  }

  /** Reads that block again for each world that holds it, and wakes what it touches. */
  blockChanged(x: number, y: number, z: number): void {
    checkBlockPosition(x, y, z);
    const current: HeldBlocks[] = [];
    for (const core of this.#openWorlds()) {
      const held = heldBy(core);
      if (held === null || held.isStale) continue;
      // Whatever keeps the block from being read now, the world's next step makes up for it.
      held.isStale = true;
      if (!core.native.isBusy) current.push(held);
    }
    for (const held of current) {
      held.refreshAt(x, y, z, this.#source);
      held.isStale = false;
    }
  }

  /** For a change to many blocks, such as a chunk that has loaded. Each world reads its own again in its next step. */
  refresh(): void {
    for (const core of this.#openWorlds()) {
      const held = heldBy(core);
      if (held !== null) held.isStale = true;
    }
  }

  /** Asks the source itself, so it needs no world and sees every block. That makes the terrain a ground for IK. */
  raycast(origin: Vec3Like, direction: Vec3Like, maximumDistance: number): BlockHit | null {
    return castAtBlocks(
      this.#source,
      readVec3(origin, 'origin', MAX_POSITION),
      readDirection(direction, 'direction'),
      checkNumber(maximumDistance, 'maximumDistance', 0, MAX_RAY_LENGTH),
    );
  }

  /** @internal Whether any box is in those bounds. */
  isSolidWithin(minimum: Vec3, maximum: Vec3): boolean {
    const bounds = Float64Array.of(...minimum.toArray(), ...maximum.toArray());
    let isSolid = false;
    forEachBlock(blocksAround(bounds, newBounds()), (x, y, z) => {
      const inBlock = bounds.map((value, i) => value - [x, y, z][i % 3]);
      isSolid ||= readBlock(this.#source, x, y, z).some((box) => overlaps(box, inBlock));
    });
    return isSolid;
  }

  /** How many blocks that are not air the world holds. */
  heldBlockCount(world: RigidBodyWorld): number {
    return heldBy(openCore(world))?.solidCount() ?? 0;
  }

  attach(world: RigidBodyWorld): void {
    const core = openCore(world);
    if (this.#references.has(core)) return;
    const reference = new WeakRef(core);
    this.#references.set(core, reference);
    this.#worlds.add(reference);
  }

  /** A world calls this before each fixed step. Call it yourself to let queries see the blocks around a new body. */
  update(world: RigidBodyWorld): void {
    this.attach(world);
    const { enabled, friction, restitution } = this.#settings;
    if (!enabled) return;
    const { core } = world;
    const held = heldBy(core) ?? startHolding(core, friction, restitution);
    if (this.#isDueForRefresh(held, core)) held.refreshAll(this.#source);
    const bodies = core.contents.publicBodies.list();
    let coveredCount = 0;
    for (let i = 0; i < bodies.length && !held.mesh.closed(); i++) if (this.#follow(bodies[i], held)) coveredCount++;
    const sheets = clothSystems.existing(core)?.sheets ?? NO_SHEETS;
    for (let i = 0; i < sheets.length && !held.mesh.closed(); i++) {
      if (this.#followSheet(sheets[i], held)) coveredCount++;
    }
    if (held.mesh.closed() || held.ranges.size === coveredCount) return;
    for (const key of held.ranges.keys()) {
      if (core.contents.bodies.byId(key) === undefined && !sheets.some(({ id }) => SHEET_KEYS - id === key)) {
        held.release(key);
      }
    }
  }

  /** Takes its blocks out of the world. */
  detach(world: RigidBodyWorld): void {
    const core = openCore(world);
    heldBy(core)?.close();
    this.#worlds.delete(this.#references.get(core) as WeakRef<WorldCore>);
    this.#references.delete(core);
  }

  #openWorlds(): WorldCore[] {
    const open: WorldCore[] = [];
    for (const reference of this.#worlds) {
      const core = reference.deref();
      if (core === undefined || core.native.isClosed) this.#worlds.delete(reference);
      else open.push(core);
    }
    return open;
  }

  #isDueForRefresh(held: HeldBlocks, { native }: WorldCore): boolean {
    const { refreshIntervalTicks } = this.#settings;
    if (held.isStale) return true;
    // The host's blocks may not have been rolled back with the world.
    if (refreshIntervalTicks === 0) return held.isRestored;
    const steps = Math.round((refreshIntervalTicks * native.settings.hertz) / TICKS_PER_SECOND);
    return native.tick % Math.max(1, steps) === 0;
  }

  /** Returns whether the body has a range. */
  #follow(body: GenericRigidBody, held: HeldBlocks): boolean {
    const { link, definition } = body;
    if (link === null) return false;
    if (meetsTerrain(definition)) {
      readBodyReach(body, link, this.#reach);
      for (let i = 0; i < 3; i++) this.#velocity[i] = link.world.states[link.offset + STATE_LINEAR_VELOCITY + i];
      if (this.#cover(link.id, held)) return true;
      if (definition.type === 'dynamic' || isCharacter(body)) this.#warnOf(body, `Body ${link.id}`);
    }
    if (!held.mesh.closed()) held.release(link.id);
    return false;
  }

  #followSheet(sheet: Sheet, held: HeldBlocks): boolean {
    const key = SHEET_KEYS - sheet.id;
    if (!sheet.isClosed && hasGroup(sheet.native.definition.mask, Layer.STATIC)) {
      readSheetReach(sheet, this.#reach);
      this.#velocity.fill(0);
      if (this.#cover(key, held)) return true;
      this.#warnOf(sheet, `Cloth ${sheet.id}`);
    }
    if (!held.mesh.closed()) held.release(key);
    return false;
  }

  /** Holds the blocks around the reach. Returns false if there are none, or too many. */
  #cover(key: number, held: HeldBlocks): boolean {
    const needed = this.#rangeOf('step', held, this.#needed);
    const range = held.ranges.get(key);
    if (range !== undefined && contains(range, needed)) return true;
    const count = volumeWithin(needed);
    const { maxScannedBlocks } = this.#settings;
    if (!(count > 0 && count <= maxScannedBlocks)) return false;
    const ahead = this.#rangeOf('ahead', held, newBounds());
    held.cover(key, volumeWithin(ahead) <= maxScannedBlocks ? ahead : needed.slice(), this.#source);
    return true;
  }

  /** The blocks that could be met in the next step, or in the next few. */
  #rangeOf(horizon: 'step' | 'ahead', { core, limits, isWelded }: HeldBlocks, out: Bounds): Bounds {
    const { padding } = this.#settings;
    const seconds = horizon === 'step' ? 1 / core.native.settings.hertz : LOOK_AHEAD_SECONDS;
    for (let i = 0; i < 3; i++) {
      const travel = seconds * this.#velocity[i];
      // Box3D catches a box on any edge of a triangle that has one sharp edge, so the rim must stay a block away.
      const margin = padding + (i !== 1 && isWelded ? 1 : 0);
      out[i] = this.#reach[i] + (Math.min(travel, 0) - margin);
      out[i + 3] = this.#reach[i + 3] + (Math.max(travel, 0) + margin);
    }
    blocksAround(out, out);
    for (let i = 0; i < 6; i++) out[i] = Math.min(Math.max(out[i], limits[i % 3]), limits[(i % 3) + 3]);
    return out;
  }

  #warnOf(thing: GenericRigidBody | Sheet, name: string): void {
    const count = volumeWithin(this.#needed);
    if (!(count > 0) || this.#warnedOf.has(thing)) return;
    this.#warnedOf.add(thing);
    const { maxScannedBlocks, onWarning } = this.#settings;
    onWarning(`${name} gets no terrain: it needs ${count} blocks, and maxScannedBlocks is ${maxScannedBlocks}`);
  }
}
