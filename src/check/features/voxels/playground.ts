import { described, flag, numberIn, optional, type Read } from '../../../base/json/json-type';
import { Vec3 } from '../../../base/math/vec3';
import { LENGTH, MASS, SPEED } from '../../../base/units';
import type { BlockPhysics } from '../../../gameplay/voxels/block-physics';
import type { GenericRigidBody } from '../../../physics/generic-rigid-body';
import { action, type Feature, isInstanceOf, type Kind, namedThings, thing } from '../../feature';
import { flagOf, numberOf, vectorOf } from '../../quantity';
import { DENSITY, PLAIN } from '../../reading/dimensions';
import { refusal } from '../../reading/fault';
import { amount, fields, point, rotation, vector } from '../../reading/shapes';
import type { Simulation } from '../../simulation';
import { BODY } from '../bodies';
import { presentBodies } from '../measures';
import { BOXES } from './regions';

const BLOCK = fields({
  position: described('Of the middle of its cell.', point),
  boxes: BOXES,
  rotation: optional(rotation),
  velocity: optional(vector(SPEED)),
  density: optional(amount(DENSITY, 0)),
  friction: optional(numberIn(0)),
});

const PLAYER = fields({
  position: described('Of the feet.', point),
  floor: optional(described('The height of the level ground that the player knows of.', amount(LENGTH)), 0),
  width: optional(amount(LENGTH, 0)),
  height: optional(amount(LENGTH, 0)),
  mass: optional(amount(MASS, 0)),
});

async function physicsOf({ world }: Simulation): Promise<BlockPhysics> {
  return (await import('../../../gameplay/voxels/block-physics')).BlockPhysics.of(world);
}

/** Stands in for a game's own movement: it walks, jumps and falls on a level floor. */
class Walker {
  position: Vec3;
  velocity = new Vec3();
  support: GenericRigidBody | null = null;
  isSpectator = false;

  constructor(
    private readonly physics: BlockPhysics,
    private readonly name: string,
    private readonly given: Read<typeof PLAYER>,
  ) {
    this.position = given.position;
    this.advance(0, 0);
  }

  onGround(): boolean {
    return this.support !== null || this.position.y <= this.given.floor;
  }

  advance(seconds: number, gravity: number): void {
    const { floor, ...build } = this.given;
    const velocity = this.velocity.addScaled(Vec3.Y, gravity * seconds);
    const position = this.position.addScaled(velocity, seconds);
    if (position.y < floor) [position.y, velocity.y] = [floor, 0];
    const corrected = this.physics.movePlayer(this.name, { ...build, position, velocity, spectator: this.isSpectator });
    [this.position, this.velocity, this.support] = [corrected.position, corrected.velocity, corrected.support];
  }
}

const WALKER: Kind<Walker> = {
  noun: 'player',
  members: (walker, simulation) => ({
    position: vectorOf(LENGTH, () => walker.position),
    onGround: flagOf(() => walker.onGround()),
    standingOn(name) {
      const bodies = presentBodies(name, simulation);
      return flagOf(() => bodies().some((body) => body === walker.support));
    },
  }),
  actions: {
    walk: action(vector(SPEED), (walker, { x, z }) => walker.velocity.set(x, walker.velocity.y, z)),
    jump: action(
      amount(SPEED, 0),
      (walker, speed) => walker.onGround() && Object.assign(walker.velocity, { y: speed }),
    ),
    spectator: action(flag, (walker, isSpectator) => Object.assign(walker, { isSpectator })),
  },
};

const PHYSICS: Kind<BlockPhysics> = {
  noun: 'block playground',
  members: (physics) => ({
    blocks: numberOf(PLAIN, () => physics.status().blocks),
    awake: numberOf(PLAIN, () => physics.status().awake),
    players: numberOf(PLAIN, () => physics.status().players),
  }),
};

export const blocks: Feature = {
  ...namedThings('blocks', 'Physics blocks, by name.', BLOCK, async ({ boxes, position, ...options }, simulation) => {
    const body = (await physicsOf(simulation)).spawn(boxes, position, options);
    if (body === null) throw refusal('it has no boxes, or the cap on blocks is reached');
    return thing(BODY, body);
  }),
  kinds: [],
  adopt: (object) => (isInstanceOf<BlockPhysics>('BlockPhysics', object) ? thing(PHYSICS, object) : null),
};

export const players: Feature = {
  ...namedThings(
    'players',
    'Players who push blocks and stand on them, by name.',
    PLAYER,
    async (given, simulation) => {
      const walker = new Walker(await physicsOf(simulation), `player ${simulation.things.size}`, given);
      simulation.beforeStep((seconds) => walker.advance(seconds, simulation.world.gravity().y));
      return thing(WALKER, walker);
    },
  ),
  kinds: [WALKER],
};
