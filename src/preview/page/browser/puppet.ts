import {
  Bone,
  LinearInterpolant,
  type Mesh,
  Object3D,
  QuaternionLinearInterpolant,
  type Texture,
  Vector3,
} from 'three';
import type { Show, ShowCurve, ShowTake, ShowTrack } from '../show.js';
import { addMesh, makeCollider } from './meshes.js';

const TRS_SIZE = 10;
const PROPERTIES = { translation: 'position', rotation: 'quaternion', scale: 'scale' } as const;

function interpolantOf({ times, values }: ShowCurve, kind = LinearInterpolant): LinearInterpolant {
  return new kind(times, values, values.length / times.length);
}

/** The model and its colliders, scaled so that the figure's size is 1 whatever the file's units. */
export class Puppet {
  readonly figure = new Object3D();
  readonly colliders = new Object3D();
  /** Where the camera should look, in the present pose. */
  readonly focus = new Vector3();
  readonly #show: Show;
  readonly #bones: Bone[] = [];
  readonly #morphs = new Map<number, { mesh: Mesh; slot: number }>();
  readonly #shapes: { object: Object3D; bone: Bone }[];
  #movers: ((seconds: number) => void)[] = [];

  constructor(show: Show, images: readonly (Texture | null)[]) {
    this.#show = show;
    this.figure.scale.setScalar(1 / show.size);
    for (const parent of show.parents) {
      const bone = new Bone();
      (this.#bones[parent] ?? this.figure).add(bone);
      this.#bones.push(bone);
    }
    for (const [order, part] of show.meshes.entries()) {
      const mesh = addMesh(part, this.figure, this.#bones, images);
      // Authors stack blended parts, such as eyes and brows, in the file's order.
      mesh.renderOrder = order + 1;
      for (const [slot, { id }] of part.morphs.entries()) this.#morphs.set(id, { mesh, slot });
    }
    this.#shapes = show.colliders.map((shape) => ({ object: makeCollider(shape), bone: this.#bones[shape.bone] }));
    for (const { object } of this.#shapes) this.colliders.add(object);
  }

  setTake({ tracks, focus }: ShowTake): void {
    const { restPose, size } = this.#show;
    for (const [index, bone] of this.#bones.entries()) {
      bone.position.fromArray(restPose, index * TRS_SIZE);
      bone.quaternion.fromArray(restPose, index * TRS_SIZE + 3);
      bone.scale.fromArray(restPose, index * TRS_SIZE + 7);
    }
    for (const { mesh, slot } of this.#morphs.values()) mesh.morphTargetInfluences[slot] = 0;
    const path = interpolantOf(focus);
    this.#movers = tracks.map((track) => this.#moverOf(track));
    this.#movers.push((seconds) => this.focus.fromArray(path.evaluate(seconds)).multiplyScalar(1 / size));
  }

  pose(seconds: number): void {
    for (const move of this.#movers) move(seconds);
    this.figure.updateMatrixWorld();
    for (const { object, bone } of this.#shapes) {
      bone.matrixWorld.decompose(object.position, object.quaternion, object.scale);
      // A collider keeps its size whatever its bone's scale.
      object.scale.copy(this.figure.scale);
    }
  }

  #moverOf(track: ShowTrack): (seconds: number) => void {
    const { path, target } = track;
    const curve = interpolantOf(track, path === 'rotation' ? QuaternionLinearInterpolant : LinearInterpolant);
    if (path !== 'morph') return (seconds) => this.#bones[target][PROPERTIES[path]].fromArray(curve.evaluate(seconds));
    const morph = this.#morphs.get(target);
    return (seconds) => {
      if (morph !== undefined) morph.mesh.morphTargetInfluences[morph.slot] = curve.evaluate(seconds)[0];
    };
  }
}
