/** Models stand in the axes of Blockbench's editor: right-handed, Y up, facing -Z. */
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import { DEGREE } from '../../base/units';

/** A pixel is a sixteenth of a block, and a block is a metre. */
export const METRES_PER_PIXEL = 1 / 16;

export type ChannelName = 'position' | 'rotation' | 'scale';
export const CHANNEL_NAMES: readonly ChannelName[] = ['rotation', 'position', 'scale'];

/** What takes a file's values to the editor's axes. */
export type Signs = Readonly<Record<ChannelName, readonly number[]>>;

export const EDITOR_SIGNS: Signs = { position: [1, 1, 1], rotation: [1, 1, 1], scale: [1, 1, 1] };

/** Of all that is exported for Minecraft, and of keyframes in a .bbmodel before version 5. */
export const EXPORTED_SIGNS: Signs = { position: [-1, 1, 1], rotation: [-1, -1, 1], scale: [1, 1, 1] };

export function fromExported(channel: ChannelName, vector: Vec3): Vec3 {
  // Adding 0 turns -0 into 0.
  return Vec3.fromArray(vector.toArray().map((value, axis) => value * EXPORTED_SIGNS[channel][axis] + 0));
}

/** Rz·Ry·Rx, of angles in degrees. */
export function eulerRotation(degrees: Float64Array, out: Quat): Quat {
  const x = (degrees[0] * DEGREE) / 2;
  const y = (degrees[1] * DEGREE) / 2;
  const z = (degrees[2] * DEGREE) / 2;
  const sx = Math.sin(x);
  const cx = Math.cos(x);
  const sy = Math.sin(y);
  const cy = Math.cos(y);
  const sz = Math.sin(z);
  const cz = Math.cos(z);
  out.x = sx * cy * cz - cx * sy * sz;
  out.y = cx * sy * cz + sx * cy * sz;
  out.z = cx * cy * sz - sx * sy * cz;
  out.w = cx * cy * cz + sx * sy * sz;
  return out;
}

export function rotationZyx(degrees: Vec3): Quat {
  return eulerRotation(Float64Array.from(degrees.toArray()), new Quat());
}

/** Rx·Ry·Rz, which only mesh elements use. */
export function rotationXyz(degrees: Vec3): Quat {
  return rotationZyx(degrees.scale(-1)).invert();
}
