import type { BodyRole } from '../profile/profile';

export type Region = 'trunk' | 'head' | 'arms' | 'legs';

export const REGION_ROLES: Readonly<Record<Region, readonly BodyRole[]>> = {
  trunk: ['pelvis', 'spine', 'chest', 'shoulder', 'segment', 'tail'],
  head: ['neck', 'head'],
  arms: ['upper_arm', 'lower_arm', 'hand', 'wing'],
  legs: ['upper_leg', 'lower_leg', 'foot', 'toe'],
};

export const LIMB_ROLES: readonly BodyRole[] = [...REGION_ROLES.arms, ...REGION_ROLES.legs];
