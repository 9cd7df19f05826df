/** The files that the manual's samples name, all generated. */
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PNG } from 'pngjs';
import { bakeFalls, encodeClips, encodeVmd, loadModel, sampleClip } from 'tumblebone';
import { JOINTS } from '../../../dist/examples/mannequin/anatomy.js';
import { ROOT } from '../../support/environment.js';
import { animationFile, bytesOf, geometryFile } from '../../support/files/blockbench.js';
import { pmxFile } from '../../support/files/pmx-file.js';
import { Figure } from '../../support/files/vrm-file.js';
import { mannequinBytes } from '../../support/mannequins.js';
import { turn, vmdMotion } from '../../support/mmd.js';

const LEVELS = `import { GenericRigidBody, RigidBodyWorld } from 'tumblebone';

export async function loadLevel(name, options) {
  const [world, crate] = [new RigidBodyWorld(options), GenericRigidBody.box([0.3, 0.15, 0.3], 10).at(0, 2, 0)];
  world.add(crate);
  const ledge = world.addStaticBoxCollider([-1, 0, -1], [1, 1, 1]);
  return { world, crate, ledge, score: 0, update: (seconds) => world.step(seconds), jump() { this.score++; } };
}`;

function addSmileAndTexture(document) {
  const [mesh] = document.getRoot().listMeshes();
  const [primitive] = mesh.listPrimitives();
  const positions = primitive.getAttribute('POSITION');
  const zeros = (type, size) =>
    positions
      .clone()
      .setType(type)
      .setArray(new Float32Array(size * positions.getCount()));
  primitive.addTarget(document.createPrimitiveTarget('smile').setAttribute('POSITION', zeros('VEC3', 3)));
  primitive.setAttribute('TEXCOORD_0', zeros('VEC2', 2));
  const image = PNG.sync.write(new PNG({ width: 1, height: 1 }));
  primitive.getMaterial().setBaseColorTexture(document.createTexture().setImage(image).setMimeType('image/png'));
}

/** The mannequin's bones, with a ponytail that swings. */
function mmdMannequin() {
  const bones = JOINTS.map(({ name, parent, position: { x, y, z } }) => ({
    name,
    parent: parent ?? undefined,
    at: [12 * x, 12 * y, -12 * z],
  }));
  const [nape, swing] = [[0, 20, 2], [-1, 1].map((angle) => [angle, angle, angle])];
  return pmxFile({
    bones: [...bones, { name: 'ponytail', parent: 'head', at: nape }],
    bodies: [
      { bone: 'head', at: [0, 20, 0] },
      { bone: 'ponytail', at: [0, 18, 2], size: [0.5, 0, 0], mode: 1 },
    ],
    joints: [{ at: nape, angular: swing }],
  });
}

function blockyFigure() {
  const part = (name, parent, pivot, origin, size) => ({ name, parent, pivot, cubes: [{ origin, size }] });
  return geometryFile([
    part('body', undefined, [0, 12, 0], [-4, 12, -2], [8, 12, 4]),
    part('head', 'body', [0, 24, 0], [-4, 24, -4], [8, 8, 8]),
    ...Object.entries({ left: 1, right: -1 }).flatMap(([side, x]) => [
      part(`${side}_arm`, 'body', [5 * x, 22, 0], [6 * x - 2, 12, -2], [4, 12, 4]),
      part(`${side}_leg`, 'body', [2 * x, 12, 0], [2 * x - 2, 0, -2], [4, 12, 4]),
    ]),
  ]);
}

export async function projectFiles() {
  const mannequin = await loadModel(await mannequinBytes({ edit: addSmileAndTexture }));
  const walksNamed = (...names) => names.map((name) => ({ ...sampleClip(mannequin, 'walk'), name }));
  const falls = bakeFalls(mannequin, { count: 1 });
  const knight = await encodeClips('.glb', mannequin, walksNamed('idle', 'wave'));
  const stride = { loop: true, bones: { left_leg: { rotation: ['query.ground_speed * 10', 0, 0] } } };
  return {
    'knight.glb': knight,
    'characters/knight.glb': knight,
    'out/mannequin.glb': await mannequinBytes(),
    'falls.glb': await encodeClips('.glb', mannequin, falls),
    'clips.glb': await encodeClips('.glb', mannequin, falls, { animationOnly: true }),
    'moves.glb': await encodeClips('.glb', mannequin, walksNamed('run', 'jump'), { animationOnly: true }),
    'wave.vrma': await encodeClips('.vrma', mannequin, walksNamed('wave')),
    'avatar.vrm': new Figure('VRMC_vrm').bytes(),
    'miku.pmx': mmdMannequin(),
    'dance.vmd': encodeVmd(vmdMotion({ head: [{}, { frame: 20, turn: turn([0, 1, 0], 1) }] })),
    'zombie.geo.json': bytesOf(blockyFigure()),
    'zombie.animation.json': bytesOf(animationFile({ 'move.walk': stride })),
    'game/levels.mjs': LEVELS,
  };
}

export function makeProject(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/tumblebone'));
  symlinkSync(join(ROOT, 'node_modules/vitest'), join(folder, 'node_modules/vitest'));
}
