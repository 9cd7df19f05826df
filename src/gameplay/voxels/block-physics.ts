import { checkName } from '../../base/checks';
import { Quat, type QuatLike } from '../../base/math/quat';
import { Vec3, type Vec3Like } from '../../base/math/vec3';
import { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import { BodyShape } from '../../physics/shapes/body-shape';
import { openCore, withDefaults } from '../common/arguments';
import { PerWorld } from '../common/per-world';
import { type BlockShapes, readBoxes, solidBoxes } from './block-source';
import { type BlockSystem, blockSystems, checkRules, MAX_PROPS } from './block-system';
import { resolveMove } from './player-contact';
import {
  fits,
  makeProxyBody,
  PLAYER_GROUP,
  type Player,
  type PlayerCorrection,
  type PlayerState,
  PROP_GROUP,
  putBack,
  readPlayer,
} from './player-proxy';
import { heldBy } from './terrain-section';

export interface SpawnOptions {
  readonly rotation?: QuatLike;
  readonly velocity?: Vec3Like;
  /** In kg/m³; by default 500, like wood. */
  readonly density?: number;
  /** By default 0.6. */
  readonly friction?: number;
  /** Tells your renderer what to draw. By default the block's `stateId`, if it has one. */
  readonly tag?: number;
}

export interface BlockStatus {
  /** False without the addon. */
  readonly available: boolean;
  readonly blocks: number;
  readonly awake: number;
  readonly cap: number;
  readonly players: number;
  /** The blocks of terrain that the world holds. */
  readonly terrainBlocks: number;
}

const SPAWN_DEFAULTS = { rotation: Quat.IDENTITY, velocity: Vec3.ZERO, density: 500, friction: 0.6 };
const MIDDLE = new Vec3(0.5, 0.5, 0.5);

function shapeOf(box: readonly number[]): BodyShape {
  const low = Vec3.fromArray(box);
  const high = Vec3.fromArray(box, 3);
  return new BodyShape.Box(low.lerp(high, 0.5).sub(MIDDLE), high.sub(low).scale(0.5));
}

/** Loose blocks in a world, and the players who push them and stand on them. The world keeps all of its state. */
export class BlockPhysics {
  static readonly MAX_PROPS = MAX_PROPS;
  static readonly PROP_GROUP = PROP_GROUP;
  static readonly PLAYER_GROUP = PLAYER_GROUP;

  static readonly #byWorld = new PerWorld((core) => new BlockPhysics(blockSystems.of(core)));
  readonly #system: BlockSystem | null;

  private constructor(system: BlockSystem | null) {
    this.#system = system;
  }

  /** That world's. For the null that `RigidBodyWorld.create` gives without the addon, it is one that spawns nothing. */
  static of(world: RigidBodyWorld | null): BlockPhysics {
    return world === null ? new BlockPhysics(null) : BlockPhysics.#byWorld.of(openCore(world));
  }

  /**
   * Adds a body of the block's boxes, whose origin is the middle of its cell. Null if it has no boxes, or the cap is
   * reached. To release it, remove it from the world.
   */
  spawn(block: BlockShapes, position: Vec3Like, options: SpawnOptions = {}): GenericRigidBody | null {
    const boxes = solidBoxes(readBoxes(block, 'block'));
    const stateId = (block as { stateId?: number } | null | undefined)?.stateId ?? 0;
    const given = withDefaults<Required<SpawnOptions>>(options, { ...SPAWN_DEFAULTS, tag: stateId }, 'options');
    if (this.#system === null || boxes.length === 0) return null;
    const body = GenericRigidBody.compound(boxes.map(shapeOf))
      .density(given.density)
      .friction(given.friction)
      .tag(given.tag)
      .layer(PROP_GROUP)
      .teleport(position, given.rotation)
      .setLinearVelocity(given.velocity);
    const blocks = this.#system.blocks();
    if (blocks.length >= this.#system.rules.cap) return null;
    this.#system.core.world.add(body);
    blocks.push(body);
    return body;
  }

  /** In the order of spawning. */
  blocks(): GenericRigidBody[] {
    return [...(this.#system?.blocks() ?? [])];
  }

  /** Releases every block, and returns how many. */
  clear(): number {
    const blocks = this.blocks();
    for (const block of blocks) this.#system?.core.world.remove(block);
    return blocks.length;
  }

  /** Blocks that are over a lower cap stay. */
  setCap(cap: number): void {
    const system = this.#open();
    if (system !== null) system.rules = checkRules({ ...system.rules, cap });
  }

  /**
   * A block that falls below `minY` is released; by default that is 128 m under the world's origin. A level of another
   * name than the last releases every block and proxy.
   */
  setLevel(name: string, minY?: number): void {
    checkName(name, 'name');
    const system = this.#open();
    if (system === null) return;
    const { level, cap } = system.rules;
    system.rules = checkRules({ cap, level: name, minY: minY === undefined ? system.defaultRules.minY : minY });
    if (level === name || level === '') return;
    this.clear();
    for (const player of [...system.proxies().keys()]) this.removePlayer(player);
  }

  /** Call it after the host has moved a player and before the world steps, and give the player what it returns. */
  movePlayer(name: string, state: PlayerState): PlayerCorrection {
    checkName(name, 'name');
    const player = readPlayer(state);
    const system = this.#open();
    if (system !== null && player.isSolid) return this.#correct(system, name, player);
    this.removePlayer(name);
    return { position: player.position, offset: new Vec3(), velocity: player.velocity, onGround: false, support: null };
  }

  /** Returns false if they have no proxy. */
  removePlayer(name: string): boolean {
    const proxy = this.proxyOf(name);
    return proxy !== null && (this.#system as BlockSystem).core.world.remove(proxy);
  }

  /** The body that stands for a player, for queries to ignore. A change of size or mass replaces it. */
  proxyOf(name: string): GenericRigidBody | null {
    checkName(name, 'name');
    return this.#system?.proxies().get(name)?.body ?? null;
  }

  status(): BlockStatus {
    if (this.#system === null) {
      return { available: false, blocks: 0, awake: 0, cap: MAX_PROPS, players: 0, terrainBlocks: 0 };
    }
    const { core, rules } = this.#system;
    const blocks = this.#system.blocks();
    return {
      available: true,
      blocks: blocks.length,
      awake: blocks.filter((block) => core.world.awake(block)).length,
      cap: rules.cap,
      players: this.#system.proxies().size,
      terrainBlocks: heldBy(core)?.solidCount() ?? 0,
    };
  }

  #open(): BlockSystem | null {
    this.#system?.core.native.open();
    return this.#system;
  }

  #correct(system: BlockSystem, name: string, player: Player): PlayerCorrection {
    const { world, native } = system.core;
    const { position, halfExtents } = player;
    const toCenter = new Vec3(0, halfExtents.y, 0);
    const feet = native.origin.readLocal(position, 'position');
    const old = system.proxies().get(name);
    const move = old === undefined ? Vec3.ZERO : feet.sub(old.center).addScaled(Vec3.Y, old.body.shapeSize().y);
    const { offset, support } = resolveMove(system.blocks(), position.add(toCenter), halfExtents, move);
    const { x, y, z } = player.velocity;
    const isStopped = y < 0 ? support !== null : offset.y < 0;
    const velocity = new Vec3(x, isStopped ? 0 : y, z);

    const worldCenter = position.add(offset).add(toCenter);
    const center = native.origin.readLocal(worldCenter, 'position');
    const body = old !== undefined && fits(old.body, player) ? old.body : makeProxyBody(player).at(worldCenter);
    world.add(body);
    // A proxy that slid over blocks would kick the edge of each. It needs its speed only to push.
    const isPassingOver = support !== null && offset.x === 0 && offset.z === 0;
    const proxy = { body, center, velocity: isPassingOver ? new Vec3(0, velocity.y, 0) : velocity.clone() };
    system.proxies().set(name, proxy);
    if (old !== undefined && old.body !== body) world.remove(old.body);
    putBack(proxy);
    return { position: position.add(offset), offset, velocity, onGround: support !== null, support };
  }
}
