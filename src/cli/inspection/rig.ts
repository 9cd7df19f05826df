/** A ragdoll profile, body by body. */
import { sum } from '../../base/lists';
import { plural, printable, quote } from '../../base/text';
import { DEGREE } from '../../base/units';
import type { Model } from '../../model/model';
import { figureKindOf } from '../../ragdoll/auto/figure-kind';
import type { ProfileBody, ProfileJoint, RagdollProfile } from '../../ragdoll/profile/profile';
import { formatTable, rounded } from '../output';

export interface Rig {
  readonly profile: RagdollProfile;
  /** Null for the automatic profile. */
  readonly path: string | null;
}

/** A warning about one bone starts with its name. */
function doubtsAbout({ bone }: ProfileBody, { warnings }: RagdollProfile): string[] {
  return warnings.filter((warning) => warning.startsWith(quote(bone)));
}

function degrees(radians: number): number {
  return Math.round(radians / DEGREE);
}

function massOf({ bodies }: RagdollProfile): number {
  return rounded(sum(bodies.map((body) => body.mass)));
}

function bodyJson(body: ProfileBody, profile: RagdollProfile, model: Model): object {
  const { bone, role, side, mass, shapes, trims, followers, joint, reason } = body;
  return {
    role,
    side,
    bone,
    node: model.getSkeleton().resolve(bone).sourceIndex,
    mass: rounded(mass),
    shapes: shapes.map((shape) => shape.type),
    trims: trims.length,
    followers,
    joint: joint && {
      type: joint.type,
      parent: joint.parent,
      maxSwingDegrees: degrees(joint.maxSwing),
      minTwistDegrees: degrees(joint.minTwist),
      maxTwistDegrees: degrees(joint.maxTwist),
    },
    reason: reason ?? null,
    doubts: doubtsAbout(body, profile),
  };
}

export function rigJson({ profile, path }: Rig, model: Model): object {
  const { metresPerUnit, height, includeSecondaryBodies = false, warnings } = profile;
  const bodies = profile.bodies.map((body) => bodyJson(body, profile, model));
  const [kind, mass] = [figureKindOf(profile), massOf(profile)];
  return { kind, path, metresPerUnit, height: rounded(height), mass, includeSecondaryBodies, bodies, warnings };
}

function jointText({ type, maxSwing, minTwist, maxTwist }: ProfileJoint): string {
  const range = `${degrees(minTwist)}° to ${degrees(maxTwist)}°`;
  return type === 'hinge' ? `hinge, ${range}` : `ball, swing ${degrees(maxSwing)}°, twist ${range}`;
}

function bodyRow(body: ProfileBody, profile: RagdollProfile): string[] {
  const { role, side, bone, mass, shapes, trims, joint, reason = '' } = body;
  const types = shapes.map(({ type }) => type);
  const parts = [...new Set(types)].map((type) => {
    const count = types.filter((each) => each === type).length;
    return count === 1 ? type : `${count} × ${type}`;
  });
  return [
    `${doubtsAbout(body, profile).length > 0 ? '?' : ' '} ${side === null ? role : `${side} ${role}`}`,
    printable(bone),
    String(Number(mass.toPrecision(3))),
    [...parts, ...(trims.length > 0 ? [plural(trims.length, 'trim')] : [])].join(', '),
    joint === null ? '' : jointText(joint),
    printable(reason),
  ];
}

export function rigText({ profile, path }: Rig): string {
  const { bodies, height, metresPerUnit, includeSecondaryBodies } = profile;
  const size = `${bodies.length} bodies, ${height.toPrecision(3)} m, ${massOf(profile)} kg`;
  const hasDoubts = bodies.some((body) => doubtsAbout(body, profile).length > 0);
  return [
    `Ragdoll${path === null ? '' : ` from ${printable(path)}`}: ${figureKindOf(profile)}; ${size}; metres per file unit: ${rounded(metresPerUnit)}`,
    formatTable([['  role', 'bone', 'kg', 'shapes', 'joint', 'why'], ...bodies.map((body) => bodyRow(body, profile))]),
    ...(includeSecondaryBodies ? ["The model's own dynamic bodies hang on it."] : []),
    ...(hasDoubts ? ['? marks a doubtful choice. To change one, edit the file that `tumblebone rig` writes.'] : []),
  ].join('\n');
}
