/** Draws the sizes of a slope, stairs, a wall or a ledge, and puts it in a figure's way. */

import { Vec3 } from '../../base/math/vec3';
import type { Random } from '../../base/random';
import { DEGREE } from '../../base/units';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { USUAL_HEIGHT } from '../../ragdoll/profile/stature';
import { reachAlong } from '../measure/body-reach';
import { draw, drawWhole, type Span } from '../spans';
import { type Feature, rotationOf, type Scenery } from './scenery';
import type { SceneryWish } from './wishes';

type FeatureWish = Extract<SceneryWish, { type: Feature['type'] }>;

/** The figure at the moment of release. */
export interface Stance {
  readonly bodies: readonly GenericRigidBody[];
  readonly height: number;
  /** The level direction in which it will go once it is struck. */
  readonly way: Vec3;
}

/** The lengths are for a figure of usual height. */
const USUAL = {
  slope: { angle: [20, 40], length: [4, 8], distance: [0, 0.1] },
  stairs: { steps: [8, 14], rise: [0.16, 0.2], run: [0.25, 0.3], distance: [0, 0.1] },
  ledge: { height: [1, 3], distance: [0, 0.1] },
  wall: { height: [2.5, 2.5], distance: [0.1, 0.5] },
} as const;
const USUAL_TURN: Span = [-20, 20];

/** As a share of the height: what is lower than this above the lowest body stands on the ground. */
const FOOT_HEIGHT = 0.1;

function feetOf({ bodies, height }: Stance): GenericRigidBody[] {
  const depths = bodies.map((body) => reachAlong(body, Vec3.Y.scale(-1)));
  return bodies.filter((_, i) => depths[i] > Math.max(...depths) - FOOT_HEIGHT * height);
}

/** Whether a fall that has ended reached its wall, or went over its edge. */
export function hasMet({ type }: Scenery, bodies: readonly GenericRigidBody[], hasTouched: boolean): boolean {
  if (type === 'ground' || type === 'mesh') return true;
  return type === 'wall' ? hasTouched : bodies[0].position().y < 0;
}

export function placeFeature(
  wish: FeatureWish,
  stance: Stance,
  random: Random,
): Feature & Pick<Scenery, 'position' | 'yaw'> {
  const length = (given: Span | undefined, usual: Span): number =>
    given === undefined ? (draw(usual, random) * stance.height) / USUAL_HEIGHT : draw(given, random);
  const yaw = Math.atan2(stance.way.x, stance.way.z) / DEGREE + draw(wish.turn ?? USUAL_TURN, random);
  const ahead = rotationOf({ yaw }).rotate(Vec3.Z);
  const nearest = wish.type === 'wall' ? stance.bodies : feetOf(stance);
  const front = Math.max(...nearest.map((body) => reachAlong(body, ahead)));
  const beside = stance.bodies[0].position().reject(Vec3.Y).reject(ahead);
  const { x, z } = beside.addScaled(ahead, front + length(wish.distance, USUAL[wish.type].distance));
  const place: Pick<Scenery, 'position' | 'yaw'> = { position: [x, 0, z], yaw };

  if (wish.type === 'slope') {
    const angle = draw(wish.angle ?? USUAL.slope.angle, random);
    return { type: 'slope', angle, length: length(wish.length, USUAL.slope.length), ...place };
  }
  if (wish.type === 'stairs') {
    const { steps, rise, run } = USUAL.stairs;
    const count = drawWhole(wish.steps ?? steps, random);
    return { type: 'stairs', steps: count, rise: length(wish.rise, rise), run: length(wish.run, run), ...place };
  }
  return { type: wish.type, height: length(wish.height, USUAL[wish.type].height), ...place };
}
