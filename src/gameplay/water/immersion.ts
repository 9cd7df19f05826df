import { STATE_POSITION, STATE_ROTATION } from '../../../binding/addon';
import { grown } from '../../base/lists';
import { Quat } from '../../base/math/quat';
import { Vec3 } from '../../base/math/vec3';
import type { BodyDefinition } from '../../physics/bodies/body-definition';
import type { BodyLink } from '../../physics/world/native-world';
import { type Bounds, newBounds, overlaps, readBodyBounds, writeAxes } from '../common/bounds';
import { addCut } from './cut';
import type { Fluid } from './fluid';
import { type BodySurfaces, type Surface, surfacesOf } from './surfaces';

const NO_HULLS: BodySurfaces = { surfaces: [], volume: 0, frontalArea: 0 };

/** Adds up what one body displaces. Its vectors are in the world's axes, measured from the body's origin. */
export class Immersion {
  hulls = NO_HULLS;
  /** In world space. */
  readonly bounds = newBounds();
  readonly rotation = new Quat();
  volume = 0;
  /** That of the displaced fluid. Each sum below is weighted by it. */
  mass = 0;
  readonly center = new Vec3();
  readonly flow = new Vec3();
  linearDrag = 0;
  quadraticDrag = 0;
  angularDrag = 0;

  readonly #position = new Float64Array(3);
  readonly #axes = new Float64Array(9);
  /** The boxes of fluid that reach it, six numbers each, and their fluids. */
  #boxes = new Float64Array(6 * 16);
  readonly #fluids: Fluid[] = [];
  #count = 0;
  #placed = new Float64Array(0);
  readonly #box = newBounds();
  readonly #sums = new Float64Array(4);
  readonly #shift = new Vec3();

  begin(definition: BodyDefinition, link: BodyLink): void {
    const { states, origin } = link.world;
    const at = link.offset + STATE_POSITION;
    readBodyBounds(definition, link, this.bounds);
    Quat.fromArray(states, link.offset + STATE_ROTATION, this.rotation);
    this.#position[0] = states[at] + origin.point.x;
    this.#position[1] = states[at + 1] + origin.point.y;
    this.#position[2] = states[at + 2] + origin.point.z;
    this.#count = 0;
  }

  /** The box is in world space. */
  add(box: Bounds, fluid: Fluid): void {
    if (!overlaps(box, this.bounds)) return;
    if (6 * this.#count === this.#boxes.length) {
      this.#boxes = grown(this.#boxes, 2 * this.#boxes.length);
    }
    for (let i = 0; i < 6; i++) {
      // A side that is far away would cost precision.
      const near = i < 3 ? Math.max(box[i], this.bounds[i] - 1) : Math.min(box[i], this.bounds[i] + 1);
      this.#boxes[6 * this.#count + i] = near - this.#position[i % 3];
    }
    this.#fluids[this.#count++] = fluid;
  }

  /** Returns whether any of the body is under. */
  finish(definition: BodyDefinition): boolean {
    this.volume = this.mass = this.linearDrag = this.quadraticDrag = this.angularDrag = 0;
    if (this.#count === 0) return false;
    this.center.set(0, 0, 0);
    this.flow.set(0, 0, 0);
    this.hulls = surfacesOf(definition);
    writeAxes(this.rotation, this.#axes);
    const { surfaces } = this.hulls;
    for (let i = 0; i < surfaces.length; i++) {
      this.#place(surfaces[i]);
      for (let box = 0; box < this.#count; box++) this.#addPart(surfaces[i], box);
    }
    return this.volume > 1e-9 * this.hulls.volume;
  }

  #place({ triangles, sphereCenter }: Surface): void {
    if (this.#placed.length < triangles.length) this.#placed = new Float64Array(triangles.length);
    const placed = this.#placed;
    const axes = this.#axes;
    const shift = this.rotation.rotate(sphereCenter ?? Vec3.ZERO, this.#shift);
    for (let at = 0; at < triangles.length; at += 3) {
      const x = triangles[at];
      const y = triangles[at + 1];
      const z = triangles[at + 2];
      if (sphereCenter === null) {
        for (let i = 0; i < 3; i++) placed[at + i] = axes[i] * x + axes[3 + i] * y + axes[6 + i] * z;
      } else {
        placed[at] = x + shift.x;
        placed[at + 1] = y + shift.y;
        placed[at + 2] = z + shift.z;
      }
    }
  }

  #addPart({ triangles, weight }: Surface, index: number): void {
    for (let i = 0; i < 6; i++) this.#box[i] = this.#boxes[6 * index + i];
    const sums = this.#sums.fill(0);
    addCut(this.#placed, triangles.length, this.#box, sums);
    const fluid = this.#fluids[index];
    const density = weight * fluid.density;
    const mass = density * sums[0];
    const { center, flow } = this;
    this.volume += weight * sums[0];
    this.mass += mass;
    center.set(center.x + density * sums[1], center.y + density * sums[2], center.z + density * sums[3]);
    flow.set(flow.x + mass * fluid.flow.x, flow.y + mass * fluid.flow.y, flow.z + mass * fluid.flow.z);
    this.linearDrag += mass * fluid.linearDrag;
    this.quadraticDrag += mass * fluid.quadraticDrag;
    this.angularDrag += mass * fluid.angularDrag;
  }
}
