/** The humanoid's bones, in VRM 1.0's words. */

const SIDES = ['left', 'right'];

const FINGERS = [
  ['ThumbMetacarpal', 'ThumbProximal', 'ThumbDistal'],
  ...['Index', 'Middle', 'Ring', 'Little'].map((finger) =>
    ['Proximal', 'Intermediate', 'Distal'].map((part) => finger + part),
  ),
];

const onSide = (side: string, parts: readonly string[]): string[] => parts.map((part) => side + part);

/** Each role hangs from the one before it. */
const CHAINS = [
  ['hips', 'spine', 'chest', 'upperChest', 'neck', 'head', 'jaw'],
  ...SIDES.flatMap((side) => [
    ['head', `${side}Eye`],
    ['upperChest', ...onSide(side, ['Shoulder', 'UpperArm', 'LowerArm', 'Hand'])],
    ['hips', ...onSide(side, ['UpperLeg', 'LowerLeg', 'Foot', 'Toes'])],
    ...FINGERS.map((finger) => onSide(side, ['Hand', ...finger])),
  ]),
];

const PARENTS = new Map(CHAINS.flatMap((chain) => chain.slice(1).map((role, i) => [role, chain[i]])));

/** Parents first. */
export const ROLES: readonly string[] = ['hips', ...PARENTS.keys()];

export const REQUIRED_ROLES: readonly string[] = [
  ...['hips', 'spine', 'head'],
  ...SIDES.flatMap((side) => onSide(side, ['UpperArm', 'LowerArm', 'Hand', 'UpperLeg', 'LowerLeg', 'Foot'])),
];

/** The format requires hands and feet, but a blocky figure moves well enough without. */
export function isLimbEnd(role: string): boolean {
  return /(Hand|Foot)$/.test(role);
}

/** The nearest role above it among those that a figure has. */
export function roleAbove(role: string, present: readonly string[]): string | null {
  const parent = PARENTS.get(role) ?? null;
  return parent === null || present.includes(parent) ? parent : roleAbove(parent, present);
}
