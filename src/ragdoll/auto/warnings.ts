/** What a person should check in an automatic rig. A warning about one bone starts with its name. */
import { sum } from '../../base/lists';
import { SCALE, TRS_SIZE } from '../../base/math/matrix';
import { Vec3 } from '../../base/math/vec3';
import { plural, quote } from '../../base/text';
import type { BodyPlan } from './body-plan';
import { lineageOf } from './figure';
import type { Ownership } from './ownership';

/** Of the whole surface. */
const NOTICEABLE_SHARE = 0.02;

/** glTF cannot turn a bone under an uneven scale without shearing it. */
function scaleWarnings({ bodies, figure: { pose } }: BodyPlan): string[] {
  const uneven = bodies
    .flatMap(({ bone }) => lineageOf(bone).slice(1))
    .find(({ index }) => {
      const sizes = Vec3.fromArray(pose.local, index * TRS_SIZE + SCALE)
        .toArray()
        .map(Math.abs);
      return Math.max(...sizes) > 1.03 * Math.min(...sizes);
    });
  if (uneven === undefined) return [];
  return [
    `${quote(uneven.name)} is scaled unevenly, so limbs will stretch as they turn. Apply the scale before exporting.`,
  ];
}

/** Another character in the file, or scenery. */
function bystanderWarnings({ figure }: BodyPlan, owners: Ownership['owners']): string[] {
  const left = figure.nodes.filter(({ bone, points }) => points.length > 0 && !owners.has(bone));
  if (sum(left.map(({ points }) => points.length)) <= NOTICEABLE_SHARE * figure.flesh.surface.length) return [];
  const others = left.length > 1 ? `, with ${plural(left.length - 1, 'other node')},` : '';
  return [`${quote(left[0].bone.name)}${others} is taken for no part of the figure, and stays where it is.`];
}

export function warningsOf(plan: BodyPlan, owners: Ownership['owners']): string[] {
  const doubts = plan.bodies.flatMap(({ bone, doubt }) =>
    doubt === undefined ? [] : [`${quote(bone.name)} ${doubt}.`],
  );
  return [...plan.warnings, ...doubts, ...scaleWarnings(plan), ...bystanderWarnings(plan, owners)];
}
