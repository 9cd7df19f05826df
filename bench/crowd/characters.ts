import { autoProfile, type Model, ModelInstance, type RagdollProfile, RagdollRuntime } from 'tumblebone';
import { CLIPS } from '../animation/scene.js';
import { SHOVE_NEWTON_SECONDS } from '../ragdolls/scene.js';
import { seededRandom } from '../random.js';
import { GRAVITY, STEP_SECONDS } from '../scene.js';

/** A character has fallen when its head ends below this share of its height. */
const FALLEN_HEIGHT_SHARE = 0.4;

export interface Character {
  readonly model: Model;
  readonly profile: RagdollProfile;
  /** Whether each frame also asks for the bones' model-space matrices, as a renderer would. */
  readonly needsMatrices?: boolean;
}

export function rigCharacter(model: Model): Character {
  return { model, profile: autoProfile(model) };
}

function boneOf({ bodies }: RagdollProfile, role: string): string {
  const body = bodies.find((each) => each.role === role);
  if (body === undefined) throw new Error(`The character has no ${role}`);
  return body.bone;
}

function release({ model, profile }: Character, engine: string, random: () => number): ModelInstance {
  const instance = new ModelInstance(model);
  instance.getPosing().play(CLIPS[0], true);
  instance.animate(10 * random());
  const ragdoll = instance.enablePhysics(profile, { engine });
  const chest = ragdoll?.body(boneOf(profile, 'chest'));
  if (!ragdoll || !chest) throw new Error('The character has no ragdoll');
  const world = ragdoll.world();
  world.setSimulationHertz(1 / STEP_SECONDS);
  world.setGravity(GRAVITY);
  world.setSleepingEnabled(false);
  world.addGroundPlane(0);
  const heading = 2 * Math.PI * random();
  ragdoll.applyImpulse(chest, [SHOVE_NEWTON_SECONDS * Math.cos(heading), 0, SHOVE_NEWTON_SECONDS * Math.sin(heading)]);
  return instance;
}

/** From making the instances to freeing their worlds. Each plays a clip throughout, and has a world of its own. */
export function dropCharacters(character: Character, engine: string, count: number, steps: number): ModelInstance[] {
  const random = seededRandom(66);
  const instances = Array.from({ length: count }, () => release(character, engine, random));
  const runtime = new RagdollRuntime();
  for (const instance of instances) runtime.add(instance);
  for (let step = 0; step < steps; step++) {
    for (const instance of instances) instance.animate(STEP_SECONDS);
    runtime.evaluateFrame(1, STEP_SECONDS);
    if (character.needsMatrices) for (const instance of instances) instance.getSkeleton().updateWorld();
  }
  for (const instance of instances) instance.disablePhysics();
  return instances;
}

/** Judges the skeletons, so that a run without writeback would fail too. */
export function requireFallen({ profile }: Character, instances: ModelInstance[]): void {
  for (const [index, instance] of instances.entries()) {
    const head = instance.getSkeleton().worldPosition(boneOf(profile, 'head')).y * profile.metresPerUnit;
    if (!(head > 0 && head < FALLEN_HEIGHT_SHARE * profile.height)) {
      throw new Error(`character ${index} does not lie on the ground: its head ends at ${head.toFixed(2)} m`);
    }
  }
}
