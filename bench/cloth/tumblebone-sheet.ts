import { Cloth, GenericRigidBody, NativeBox3D, RigidBodyWorld, type WorldOptions } from 'tumblebone';
import type { Engine } from '../contenders/index.js';
import { GRAVITY, STEP_SECONDS } from '../scene.js';
import { type RunningSheet, type SheetPlan, type SheetSimulator, SPACING } from './scene.js';

const LEVEL = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2];

function hang({ columns, rows, pin, corner: [x, y, z], statics }: SheetPlan, options: WorldOptions): RunningSheet {
  const boxes = statics.map(({ center, halfExtents }) => GenericRigidBody.box(halfExtents, 0).at(center));
  const world = new RigidBodyWorld(boxes, [], undefined, options);
  world.setGravity(GRAVITY);
  const [width, height] = [SPACING * (columns - 1), SPACING * (rows - 1)];
  const frame = { position: [pin === 'top' ? x + width / 2 : x, y, z], rotation: LEVEL };
  const cloth = new Cloth(world, { width, height, pin, weight: 0.5, detail: SPACING }, frame);
  return {
    frame() {
      world.step(STEP_SECONDS);
      cloth.positions();
      cloth.normals();
    },
    positions: () => cloth.positions(),
    close: () => world.close(),
  };
}

/** Each engine at the widest SIMD level, and the embedded one at the others too. */
export function tumbleboneSheets(engines: Engine[]): SheetSimulator[] {
  const levels = NativeBox3D.simdLevels();
  return NativeBox3D.engines()
    .filter(({ name }) => engines.some((engine) => engine === name))
    .flatMap(({ name: engine }) =>
      (engine === 'embedded' ? levels : [levels[0]]).map((simd) => ({
        name: `tumblebone, ${engine}, ${simd}`,
        hang: (plan: SheetPlan) => hang(plan, { engine, simd }),
      })),
    );
}
