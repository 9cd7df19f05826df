/** From what a profile calls a bone, to the bone. */
import { quote } from '../../base/text';
import type { AuthoredBody } from '../../model/dynamics/authored-physics';
import type { Model } from '../../model/model';
import type { Bone } from '../../model/skeleton';
import { scaleBoneOf } from '../../ragdoll/config/model-scale';
import { MmdModelData } from '../mmd/model-data';
import { invalidProfile, nearestName } from './faults';
import type { BodyJson } from './file-format';

export function boneNamed(model: Model, name: string, path: string): Bone {
  const skeleton = model.getSkeleton();
  const bone = skeleton.bone(name);
  if (bone !== null) return bone;
  const names = skeleton.bones.map((each) => each.name);
  throw invalidProfile(
    `${path} is ${quote(name.slice(0, 100))}, and the model has no such bone${nearestName(name, names)}`,
  );
}

/** An MMD model's rigid body, where an entry names one. */
export function authoredBodyOf(model: Model, { rigid_body: index }: BodyJson): AuthoredBody | undefined {
  return index === undefined ? undefined : model.getPhysics()?.bodies[index];
}

/** The index is of a rigid body in an MMD model, and otherwise of a node. */
function boneAtIndex(model: Model, index: number, path: string): Bone {
  const skeleton = model.getSkeleton();
  const authored = model.getPhysics()?.bodies ?? (model.getData() instanceof MmdModelData ? [] : undefined);
  const count = authored?.length ?? skeleton.bones.length - (scaleBoneOf(skeleton) === null ? 0 : 1);
  if (index >= count) {
    const nearest = count > 0 ? `the nearest valid value is ${count - 1}` : 'give a bone by its name';
    throw invalidProfile(
      `${path} is ${index}, and the model has ${count} ${authored ? 'rigid bodies' : 'nodes'}; ${nearest}`,
    );
  }
  if (authored === undefined) return skeleton.boneAtSource(index);
  const { bone, name } = authored[index];
  if (bone === null) throw invalidProfile(`${path} is ${index}, and that rigid body, ${quote(name)}, has no bone`);
  return bone;
}

export function boneOfBody(model: Model, { bone: name, rigid_body: index }: BodyJson, path: string): Bone {
  const named = name === undefined ? null : boneNamed(model, name, `${path}.bone`);
  const bone = index === undefined ? named : boneAtIndex(model, index, `${path}.rigid_body`);
  if (bone === null) throw invalidProfile(`${path} needs a bone (a name) or a rigid_body (an index)`);
  if (named !== null && named !== bone) {
    throw invalidProfile(`${path}.bone is ${quote(named.name)}, but its rigid_body is on ${quote(bone.name)}`);
  }
  return bone;
}
