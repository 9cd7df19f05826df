import { Frame } from '../../base/math/frame';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';

export function makeFrames(count: number): Frame[] {
  return Array.from({ length: count }, () => new Frame());
}

export function readFrameOf(body: GenericRigidBody, out: Frame): Frame {
  body.position(out.position);
  body.rotation(out.rotation);
  return out;
}
