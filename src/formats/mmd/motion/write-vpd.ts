import { encodeLegacy } from '../legacy-text';
import { checkVmd } from './check-vmd';
import { motionOfPose, type VpdPose } from './vpd';

/** Six places, as MMD writes them, or more where that would lose something. */
function decimal(value: number): string {
  const fixed = value.toFixed(6);
  return Math.fround(Number(fixed)) === Math.fround(value) ? fixed : value.toFixed(9);
}

/** The format has no way to escape what would end a name. */
function plain(name: string, reserved: RegExp): string {
  return name.replace(reserved, '?');
}

export function encodeVpd(pose: VpdPose): Uint8Array {
  checkVmd(motionOfPose(pose));
  const block = (label: string, name: string, ...rows: (readonly number[])[]): string[] => [
    `${label}{${plain(name, /[\r\n]|\/\//g)}`,
    ...rows.map((row) => `  ${Array.from(row, decimal).join(',')};`),
    '}',
    '',
  ];
  const lines = [
    'Vocaloid Pose Data file',
    '',
    `${plain(pose.modelName, /[\r\n;{}]|\/\//g)}.osm;`,
    `${pose.bones.length};`,
    '',
    ...pose.bones.flatMap(({ name, translation, rotation }, i) => block(`Bone${i}`, name, translation, rotation)),
    ...pose.morphs.flatMap(({ name, weight }, i) => block(`Morph${i}`, name, [weight])),
  ];
  return encodeLegacy(`${lines.join('\r\n')}\r\n`);
}
