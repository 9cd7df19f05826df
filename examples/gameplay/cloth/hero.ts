// The mannequin, walking along +z, for the capes to hang on.
import { NodeIO } from '@gltf-transform/core';
import { Frame, loadModel, ModelInstance, Quat, Vec3 } from 'tumblebone';
import { buildMannequin } from '../../mannequin/mannequin';
import { type Surface, WOOD } from '../picture';

export const FRAME_SECONDS = 1 / 60;
const CLIP_SPEED = 1.3;

/** The mannequin faces +z, and a cape's front faces away from its wearer. */
const ABOUT_TURN = new Quat(0, 1, 0, 0);

export async function loadHero(): Promise<ModelInstance> {
  const hero = new ModelInstance(await loadModel(await new NodeIO().writeBinary(buildMannequin())));
  hero.getPosing().play('walk', true);
  hero.evaluatePhysicsFrame(1, 0);
  return hero;
}

/** The clip carries the hips forward and then jumps back, so the model is moved to keep their pace even. */
export function walk(hero: ModelInstance, speed: number): void {
  const hipsAhead = (): number => hero.getSkeleton().worldPosition('hips').z;
  const reached = hero.placement().position.z + hipsAhead() + speed * FRAME_SECONDS;
  hero.animate((FRAME_SECONDS * speed) / CLIP_SPEED);
  hero.evaluatePhysicsFrame(1, FRAME_SECONDS);
  hero.place([0, 0, reached - hipsAhead()]);
}

/** It takes only the chest's position, so that a cape does not twist with every stride. */
export function shoulders(hero: ModelInstance, higher = 0, fartherBack = 0): Frame {
  const chest = hero.getSkeleton().worldPosition('chest');
  return hero
    .placement()
    .compose(new Frame(new Vec3(0, chest.y + 0.21 + higher, chest.z - 0.13 - fartherBack), ABOUT_TURN));
}

export function heroSurface(hero: ModelInstance): Surface {
  const [mesh] = hero.getModel().getMeshes();
  const positions = hero.skinMesh(mesh);
  const placement = hero.placement();
  for (let at = 0; at < positions.length; at += 3)
    positions.set(placement.toWorld(Vec3.fromArray(positions, at)).toArray(), at);
  return { positions, normals: hero.skinMesh(mesh, 'NORMAL') ?? undefined, indices: mesh.triangles, colour: WOOD };
}
