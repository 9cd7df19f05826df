/** Draws the sizes of a slope, stairs, a wall or a ledge, and puts it in a figure's way. */

import { Vec3 } from '../../base/math/vec3';
import type { Random } from '../../base/random';
import { DEGREE } from '../../base/units';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { USUAL_HEIGHT } from '../../ragdoll/profile/stature';
import { depthOf, reachAlong } from '../measure/body-reach';
import { draw, drawInteger, type NumberRange } from '../ranges';
import { type Feature, rotationOf, type Scenery } from './scenery';
import type { ScenerySpec } from './specs';

type FeatureSpec = Extract<ScenerySpec, { type: Feature['type'] }>;

/** The figure at the moment of release. */
export interface Stance {
  readonly bodies: readonly GenericRigidBody[];
  readonly height: number;
  /** The level direction in which it will go once it is struck. */
  readonly travelDirection: Vec3;
}

/** The lengths are for a figure of usual height. */
const USUAL = {
  slope: { angle: [20, 40], length: [4, 8], distance: [0, 0.1] },
  stairs: { steps: [8, 14], rise: [0.16, 0.2], run: [0.25, 0.3], distance: [0, 0.1] },
  ledge: { height: [1, 3], distance: [0, 0.1] },
  wall: { height: [2.5, 2.5], distance: [0.1, 0.5] },
} as const;
const USUAL_TURN: NumberRange = [-20, 20];

/** As a share of the height: what is lower than this above the lowest body stands on the ground. */
const FOOT_HEIGHT = 0.1;

function feetOf({ bodies, height }: Stance): GenericRigidBody[] {
  const depths = bodies.map(depthOf);
  return bodies.filter((_, i) => depths[i] > Math.max(...depths) - FOOT_HEIGHT * height);
}

/** Whether a fall that has ended reached its wall, or went over its edge. */
export function hasMet({ type }: Scenery, bodies: readonly GenericRigidBody[], hasTouched: boolean): boolean {
  if (type === 'ground' || type === 'mesh') return true;
  return type === 'wall' ? hasTouched : bodies[0].position().y < 0;
}

export function placeFeature(
  spec: FeatureSpec,
  stance: Stance,
  random: Random,
): Feature & Pick<Scenery, 'position' | 'yaw'> {
  const length = (given: NumberRange | undefined, usual: NumberRange): number =>
    given === undefined ? (draw(usual, random) * stance.height) / USUAL_HEIGHT : draw(given, random);
  const yaw =
    Math.atan2(stance.travelDirection.x, stance.travelDirection.z) / DEGREE + draw(spec.turn ?? USUAL_TURN, random);
  const ahead = rotationOf({ yaw }).rotate(Vec3.Z);
  const nearest = spec.type === 'wall' ? stance.bodies : feetOf(stance);
  const front = Math.max(...nearest.map((body) => reachAlong(body, ahead)));
  const beside = stance.bodies[0].position().reject(Vec3.Y).reject(ahead);
  const { x, z } = beside.addScaled(ahead, front + length(spec.distance, USUAL[spec.type].distance));
  const place: Pick<Scenery, 'position' | 'yaw'> = { position: [x, 0, z], yaw };

  if (spec.type === 'slope') {
    const angle = draw(spec.angle ?? USUAL.slope.angle, random);
    return { type: 'slope', angle, length: length(spec.length, USUAL.slope.length), ...place };
  }
  if (spec.type === 'stairs') {
    const { steps, rise, run } = USUAL.stairs;
    const count = drawInteger(spec.steps ?? steps, random);
    return { type: 'stairs', steps: count, rise: length(spec.rise, rise), run: length(spec.run, run), ...place };
  }
  return { type: spec.type, height: length(spec.height, USUAL[spec.type].height), ...place };
}
