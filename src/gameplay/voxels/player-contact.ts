/** Keeps a player's upright box out of physics blocks. */
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { Box } from '../../physics/shapes/primitives';
import type { BodyLink } from '../../physics/world/native-world';
import { newBounds, overlaps, readBodyBounds } from '../common/bounds';

/** One box of a block, measured from where the player's centre is wanted. */
interface Obstacle {
  readonly body: GenericRigidBody;
  readonly center: Vec3;
  /** The directions that could part it from the player, each with the distance between centres at which it does. */
  readonly separatingAxes: readonly { readonly axis: Vec3; readonly reach: number }[];
}

interface Contact {
  readonly body: GenericRigidBody;
  /** Towards the player. */
  readonly normal: Vec3;
  readonly depth: number;
}

export interface Resolution {
  readonly offset: Vec3;
  readonly support: GenericRigidBody | null;
}

/** A face whose normal rises this much is a floor: up to 45° and a little. */
const FLOOR = 0.7;
/** A move is taken in strides this short, so that the shallowest way out of a box is the way that it came in. */
const STRIDE = 0.05;
/** A longer move is a teleport. */
const MAX_MOVE = 8;
/** A corner has a floor and two walls. */
const ROUNDS = 4;
const TOUCHING = 1e-6;
/** A floor this near still supports. */
const SKIN = 0.02;

const AXES = [Vec3.Y, Vec3.X, Vec3.Z];

function obstacleOf(body: GenericRigidBody, box: Box, from: Vec3, half: Vec3): Obstacle {
  const rotation = body.rotation();
  const turn = rotation.multiply(box.rotation, new Quat());
  const [x, y, z] = [Vec3.X, Vec3.Y, Vec3.Z].map((axis) => turn.rotate(axis));
  const acrossEdges = AXES.flatMap((axis) => [x, y, z].map((edge) => axis.cross(edge)));
  const separatingAxes = [...AXES, x, y, z, ...acrossEdges.filter((axis) => axis.length() > 0.01)].map((direction) => {
    const axis = direction.normalize();
    const own = new Vec3(Math.abs(axis.x), Math.abs(axis.y), Math.abs(axis.z)).dot(half);
    const its = new Vec3(Math.abs(axis.dot(x)), Math.abs(axis.dot(y)), Math.abs(axis.dot(z))).dot(box.halfExtents);
    return { axis, reach: own + its };
  });
  return { body, center: body.positionFrom(from).add(rotation.rotate(box.center)), separatingAxes };
}

function obstaclesNear(blocks: Iterable<GenericRigidBody>, center: Vec3, half: Vec3, margin: number): Obstacle[] {
  const reach = half.add(new Vec3(margin, margin, margin));
  const region = [...center.sub(reach).toArray(), ...center.add(reach).toArray()];
  const bounds = newBounds();
  const obstacles: Obstacle[] = [];
  for (const body of blocks) {
    readBodyBounds(body.definition, body.link as BodyLink, bounds);
    if (!overlaps(bounds, region)) continue;
    for (const shape of body.collisionShapes()) {
      if (shape.type === 'box') obstacles.push(obstacleOf(body, shape, center, half));
    }
  }
  return obstacles;
}

/** The shortest way out, by separating axes; null if they are apart. */
function contactWith({ body, center, separatingAxes }: Obstacle, player: Vec3): Contact | null {
  const apart = player.sub(center);
  let minDepth = Infinity;
  let normal = Vec3.Y as Vec3;
  for (const { axis, reach } of separatingAxes) {
    const along = axis.dot(apart);
    const depth = reach - Math.abs(along);
    if (depth < TOUCHING) return null;
    if (depth < minDepth) [minDepth, normal] = [depth, along < 0 ? axis.scale(-1) : axis];
  }
  return { body, normal, depth: minDepth };
}

function deepest(obstacles: readonly Obstacle[], player: Vec3, counts: (contact: Contact) => boolean): Contact | null {
  let found: Contact | null = null;
  for (const obstacle of obstacles) {
    const contact = contactWith(obstacle, player);
    if (contact !== null && contact.depth > (found?.depth ?? 0) && counts(contact)) found = contact;
  }
  return found;
}

/** A floor only lifts, and a wall only holds back. A ceiling stops a rise, but presses no one into the ground. */
function pushedOut(player: Vec3, { normal, depth }: Contact, lowest: number): Vec3 {
  const { x, y, z } = normal;
  if (Math.abs(y) >= FLOOR) return new Vec3(player.x, Math.max(player.y + depth / y, lowest), player.z);
  return player.addScaled(new Vec3(x, 0, z), depth / (x * x + z * z));
}

/** The box's centre has moved by `move`, and is wanted at `center`. */
export function resolveMove(blocks: Iterable<GenericRigidBody>, center: Vec3, half: Vec3, move: Vec3): Resolution {
  const path = move.length() > MAX_MOVE ? Vec3.ZERO : move;
  const obstacles = obstaclesNear(blocks, center, half, path.length() + 1);
  if (obstacles.length === 0) return { offset: new Vec3(), support: null };
  const strides = Math.max(1, Math.ceil(path.length() / STRIDE));
  let offset = new Vec3();
  for (let left = strides - 1; left >= 0; left--) {
    const onPath = path.scale(-left / strides);
    let player = onPath.add(offset);
    const lowest = player.y - Math.max(0, path.y / strides);
    for (let round = 0; round < ROUNDS; round++) {
      const contact = deepest(obstacles, player, ({ normal }) => normal.y > -FLOOR || player.y > lowest);
      if (contact === null) break;
      const freed = pushedOut(player, contact, lowest);
      offset = offset.add(freed.sub(player));
      player = freed;
    }
  }
  const floor = deepest(obstacles, offset.addScaled(Vec3.Y, -SKIN), ({ normal }) => normal.y >= FLOOR);
  return { offset, support: floor?.body ?? null };
}
