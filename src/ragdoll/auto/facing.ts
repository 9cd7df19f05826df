/** Which way a humanoid faces. A wrong answer bends its knees backwards, so every kind of evidence gets a vote. */
import { sum } from '../../base/lists';
import { clamp } from '../../base/math/scalar';
import { Vec3 } from '../../base/math/vec3';
import { DEGREE } from '../../base/units';
import type { Model } from '../../model/model';
import { carry, sampleClipPoses } from './clip-poses';
import { cloudOf, type Figure, snapToAxis } from './figure';
import type { Humanoid } from './humanoid';
import { type Limb, lengthOf } from './limbs';
import { meanOf } from './spread';

/** The figure's own axes in model space; left x up = forward. */
export interface Bearings {
  readonly left: Vec3;
  readonly up: Vec3;
  readonly forward: Vec3;
  /** False when the votes were close. */
  readonly isSure: boolean;
}

/** From -1 to 1, reaching those at the given size. */
export function vote(value: number, convincing: number): number {
  return clamp(value / convincing, -1, 1);
}

/** From the ankle to the middle of the foot. With no foot bone, from the lower shin to the flesh beneath it. */
function toesPointing({ end, lower, endPosition }: Limb, figure: Figure, up: Vec3): Vec3 {
  const points = cloudOf(figure, end ?? lower);
  const depthOf = (point: Vec3): number => point.sub(lower.position).dot(up) / endPosition.sub(lower.position).dot(up);
  const foot = end === null ? points.filter((point) => depthOf(point) > 0.8) : points;
  const ankle = end === null ? points.filter((point) => Math.abs(depthOf(point) - 0.6) < 0.15) : [endPosition];
  return foot.length === 0 || ankle.length === 0 ? Vec3.ZERO : meanOf(foot).sub(meanOf(ankle));
}

/** How far the knee or elbow stands out from the line between the limb's ends. */
function jointOffset(root: Vec3, middle: Vec3, end: Vec3): Vec3 {
  return middle.sub(root).reject(end.sub(root).normalize());
}

/** Positive if the knees bend as they would with `left` on the left. */
function kneeBendInClips(model: Model, { legs, figure }: Humanoid, left: Vec3): number {
  const bends = sampleClipPoses(model).flatMap((pose) =>
    legs.limbs.map(({ upper, lower, endPosition }) => {
      const posed = ({ bone }: Limb['upper'], direction: Vec3): Vec3 =>
        carry(direction.normalize(), bone, figure.pose, pose);
      const thigh = posed(upper, lower.position.sub(upper.position));
      return thigh.cross(posed(lower, endPosition.sub(lower.position))).dot(posed(upper, left));
    }),
  );
  return bends.length === 0 ? 0 : sum(bends) / bends.length;
}

function sidesNamed({ arms, legs, hips }: Humanoid, left: Vec3): number {
  const votes = [...arms.limbs, ...legs.limbs].map(({ upper: { hint, position } }) => {
    const named = hint.side === null ? 0 : hint.side === 'left' ? 1 : -1;
    return named * hint.weight * Math.sign(position.sub(hips).dot(left));
  });
  return sum(votes) / votes.length;
}

export function findBearings(model: Model, humanoid: Humanoid): Bearings {
  const { legs, arms, figure, hips, shoulders } = humanoid;
  const ankles = meanOf(legs.limbs.map((limb) => limb.endPosition));
  const isStanding = humanoid.up.angleTo(hips.sub(ankles)) < 25 * DEGREE;
  const up = snapToAxis(isStanding ? shoulders.sub(ankles).normalize() : humanoid.up);
  const left = snapToAxis(
    legs.limbs[0].upper.position.sub(legs.limbs[1].upper.position).reject(up).normalize(up.perpendicular()),
  )
    .reject(up)
    .normalize();
  const forward = left.cross(up);

  const ahead = (limbs: readonly Limb[], offsetOf: (limb: Limb) => Vec3): number =>
    sum(limbs.map((limb) => offsetOf(limb).dot(forward) / lengthOf(limb))) / limbs.length;
  const bend = ({ upper, lower, endPosition }: Limb): Vec3 => jointOffset(upper.position, lower.position, endPosition);
  const total = sum([
    3 *
      vote(
        ahead(legs.limbs, (limb) => toesPointing(limb, figure, up)),
        0.04,
      ),
    3 * vote(kneeBendInClips(model, humanoid, left), 0.2),
    1.5 * vote(ahead(legs.limbs, bend), 0.04),
    -0.5 * vote(ahead(arms.limbs, bend), 0.04),
    1.2 * sidesNamed(humanoid, left),
    0.6 * forward.z * (model.getData()?.facing ?? 1),
  ]);
  const sign = total < 0 ? -1 : 1;
  return { left: left.scale(sign), up, forward: forward.scale(sign), isSure: Math.abs(total) > 1 };
}
