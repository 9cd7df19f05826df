/** The ragdolls scene in other forms, which show that its figures do not rest on one rig or one layout. */
import { existsSync } from 'node:fs';
import { loadModel } from 'tumblebone';
import { MODEL_FILE } from '../animation/scene.js';
import type { Contender } from '../contender.js';
import { rigOf } from '../crowd/capsules.js';
import { rigCharacter } from '../crowd/characters.js';
import { scale } from '../math.js';
import type { Options } from '../options.js';
import { makeReport, type Report } from '../report.js';
import type { Scene } from '../scene.js';
import { measureRagdolls } from './measure.js';
import { type JointFrame, type Rig, readRig } from './rig.js';
import { createRagdollScene, type RagdollScene } from './scene.js';

/** Official Box3D holds no more worlds at once. */
const WAVE_SIZE = 128;
const GIANT_SIZE = 1.15;

function inWaves(scene: RagdollScene): RagdollScene {
  const size = scene.rig.bodies.length;
  const joints = scene.world.joints.slice(0, scene.rig.joints.length);
  const worlds = Array.from(
    { length: scene.count },
    (_, i): Scene => ({ ...scene.world, bodies: scene.world.bodies.slice(i * size, (i + 1) * size), joints }),
  );
  const waves = Array.from({ length: Math.ceil(scene.count / WAVE_SIZE) }, (_, i) =>
    worlds.slice(i * WAVE_SIZE, (i + 1) * WAVE_SIZE),
  );
  return { ...scene, waves };
}

/** Of the same density. */
function resized(rig: Rig, size: number): Rig {
  const frame = ({ p, q }: JointFrame): JointFrame => ({ p: scale(p, size), q });
  return {
    ...rig,
    bodies: rig.bodies.map((body) => ({
      ...body,
      radius: size * body.radius,
      halfHeight: size * body.halfHeight,
      mass: size ** 3 * body.mass,
      position: scale(body.position, size),
    })),
    joints: rig.joints.map((joint) => ({ ...joint, frameA: frame(joint.frameA), frameB: frame(joint.frameB) })),
  };
}

/** One rig that holds both figures, with the first one's material. They pass through each other. */
function joined(first: Rig, second: Rig): Rig {
  const shift = first.bodies.length;
  const shifted = second.joints.map((joint) => ({
    ...joint,
    parent: joint.parent + shift,
    child: joint.child + shift,
  }));
  return { ...first, bodies: [...first.bodies, ...second.bodies], joints: [...first.joints, ...shifted] };
}

/** Jolt cannot hold so many worlds, so the npm peers sit this out. */
export function measureWorldEach(contenders: Contender[], { rounds, rigFile, ragdolls }: Options): Report {
  const scene = inWaves(createRagdollScene(readRig(rigFile), ragdolls));
  const engines = contenders.filter(({ kind }) => kind !== 'npm');
  return measureRagdolls(engines, rounds, scene, 'Ragdolls, one world each');
}

export function measureColliding(contenders: Contender[], { rounds, rigFile, ragdolls }: Options): Report {
  const scene = createRagdollScene(readRig(rigFile), ragdolls);
  const world = { ...scene.world, bodiesCollide: true };
  return measureRagdolls(contenders, rounds, { ...scene, world }, 'Ragdolls with self-collision');
}

export async function measureMixed(contenders: Contender[], { rounds, rigFile, ragdolls }: Options): Promise<Report> {
  const title = 'Mixed rigs, each ragdoll a group of three';
  if (!existsSync(MODEL_FILE)) return makeReport(title, 'Skipped, because ../shared/data is absent.', [], []);
  const standard = readRig(rigFile);
  const rigs = [standard, rigOf(rigCharacter(await loadModel(MODEL_FILE))), resized(standard, GIANT_SIZE)];
  const scene = createRagdollScene(rigs.reduce(joined), Math.ceil(ragdolls / rigs.length));
  return measureRagdolls(contenders, rounds, scene, title);
}
