import { checkFunction, checkInstance, checkInteger, checkName, checkObject, invalidArgument } from '../../base/checks';
import { readDirection, readVec3, Vec3, type Vec3Like } from '../../base/math/vec3';
import { plural, quote, suggestion } from '../../base/text';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { MAX_POSITION } from '../../physics/limits';
import { withDefaults } from '../common/arguments';
import { BlockPhysics } from './block-physics';
import { type BlockShapes, readBoxes, solidBoxes } from './block-source';
import { VoxelTerrain } from './voxel-terrain';

export interface CommandSender {
  readonly eyes: Vec3Like;
  readonly look: Vec3Like;
  /** What `block` spawns; by default a full cube. */
  readonly held?: BlockShapes;
}

export interface CommandResult {
  readonly ok: boolean;
  /** A line for the sender. */
  readonly message: string;
}

/** Puts a ragdoll's feet there. The name is as the sender typed it. Null or false means that there is no such model. */
export type Deployer = (model: string, position: Vec3, sender: CommandSender) => unknown;

export interface BlockCommandOptions {
  /** Keeps what is spawned and deployed out of the ground and the walls. */
  readonly terrain?: VoxelTerrain | null;
  readonly deploy?: Deployer | null;
}

const CUBE = [[0, 0, 0, 1, 1, 1]];
const HALF = new Vec3(0.5, 0.5, 0.5);
const MAX_AT_ONCE = 32;
/** How far ahead of the sender things appear. */
const SPAWN_DISTANCE = 3;
/** Of the grid that blocks appear in, which leaves a gap between fences too. */
const [SPACING, LAYER_HEIGHT] = [1.1, 1.6];
const MAX_DROP = 16;
const USAGE = { block: `block [1-${MAX_AT_ONCE}]`, status: 'status', clear: 'clear', deploy: 'deploy MODEL' };

const done = (message: string): CommandResult => ({ ok: true, message });
const refused = (message: string): CommandResult => ({ ok: false, message });

/** The playground's commands, for a host to bind. What a player gets wrong is refused; what the host does throws. */
export class BlockCommands {
  readonly #physics: BlockPhysics;
  readonly #terrain: VoxelTerrain | null;
  readonly #deploy: Deployer | null;

  constructor(physics: BlockPhysics, options: BlockCommandOptions = {}) {
    this.#physics = checkInstance(physics, 'physics', BlockPhysics);
    const { terrain, deploy } = withDefaults<Required<BlockCommandOptions>>(
      options,
      { terrain: null, deploy: null },
      'options',
    );
    this.#terrain = terrain === null ? null : checkInstance(terrain, 'terrain', VoxelTerrain);
    this.#deploy = deploy === null ? null : checkFunction(deploy, 'deploy');
  }

  /** Takes what follows the host's own prefix, such as "block 8". */
  async run(line: string, sender: CommandSender): Promise<CommandResult> {
    if (typeof line !== 'string') throw invalidArgument('line', 'a string', line);
    const [word] = line.trim().split(/\s/, 1);
    const name = word.toLowerCase();
    const rest = line.trim().slice(word.length).trim();
    if (!Object.hasOwn(USAGE, name)) {
      const hint = suggestion(name, Object.keys(USAGE));
      return refused(`Unknown command ${quote(word)}${hint}. The commands are ${Object.values(USAGE).join(', ')}`);
    }
    const count = rest === '' ? 1 : /^\d+$/.test(rest) ? Number(rest) : 0;
    if (name === 'block' && count >= 1 && count <= MAX_AT_ONCE) return this.block(sender, count);
    if (name === 'deploy' && rest !== '') return this.deploy(sender, rest);
    if ((name === 'status' || name === 'clear') && rest === '') return this[name]();
    return refused(`Usage: ${USAGE[name as keyof typeof USAGE]}`);
  }

  /** Spawns from 1 to 32 of the held block, ahead of the sender. */
  block(sender: CommandSender, count = 1): CommandResult {
    checkInteger(count, 'count', 1, MAX_AT_ONCE);
    const spot = this.#ahead(sender);
    const held = sender.held ?? CUBE;
    if (solidBoxes(readBoxes(held, 'held')).length === 0) return refused('That block has no collision shape');
    const { available, blocks, cap } = this.#physics.status();
    if (!available) return refused('Physics is unavailable');
    if (blocks >= cap) return refused(`The cap of ${plural(cap, 'block')} is reached`);
    const places = this.#freePlaces(spot, Math.min(count, cap - blocks));
    for (const place of places) this.#physics.spawn(held, place);
    if (places.length === 0) return refused('There is no room for a block here');
    const why = blocks + places.length === cap ? `the cap is ${cap}` : 'there is no room for more';
    return done(`Spawned ${plural(places.length, 'block')}${places.length < count ? `; ${why}` : ''}`);
  }

  status(): CommandResult {
    const { available, blocks, awake, cap, players, terrainBlocks } = this.#physics.status();
    if (!available) return refused('Physics is unavailable');
    return done(`Blocks: ${blocks} of ${cap}, ${awake} awake. Players: ${players}. Terrain blocks: ${terrainBlocks}`);
  }

  clear(): CommandResult {
    return done(`Released ${plural(this.#physics.clear(), 'block')}`);
  }

  /** Has the host put a ragdoll on the ground ahead of the sender. */
  async deploy(sender: CommandSender, model: string): Promise<CommandResult> {
    checkName(model, 'model');
    const spot = this.#ahead(sender);
    if (this.#deploy === null) return refused('This host deploys no ragdolls');
    const ground = this.#terrain?.raycast(spot, [0, -1, 0], MAX_DROP)?.point ?? spot;
    const deployed = await this.#deploy(model, ground, sender);
    return deployed === null || deployed === false
      ? refused(`Cannot deploy ${quote(model)}`)
      : done(`Deployed ${quote(model)}`);
  }

  #ahead(sender: CommandSender): Vec3 {
    const eyes = readVec3(checkObject(sender, 'sender').eyes, 'eyes', MAX_POSITION);
    const look = readDirection(sender.look, 'look');
    const hit = this.#terrain?.raycast(eyes, look, SPAWN_DISTANCE);
    return hit ? hit.point.addScaled(hit.normal, SPACING / 2) : eyes.addScaled(look, SPAWN_DISTANCE);
  }

  /** In layers of four, upwards from the spot. */
  #freePlaces(spot: Vec3, count: number): Vec3[] {
    const others = this.#physics.blocks();
    const places: Vec3[] = [];
    for (let i = 0; i < 4 * MAX_AT_ONCE && places.length < count; i++) {
      const place = spot.add(new Vec3(SPACING * (i & 1), LAYER_HEIGHT * (i >> 2), SPACING * ((i >> 1) & 1)));
      if (others.some((other) => isBeside(other, place))) continue;
      if (!this.#terrain?.isSolidWithin(place.sub(HALF), place.add(HALF))) places.push(place);
    }
    return places;
  }
}

function isBeside(block: GenericRigidBody, place: Vec3): boolean {
  const { x, y, z } = block.positionFrom(place);
  return Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) < 1;
}
