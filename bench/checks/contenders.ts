/** That each engine is given the scene as described, and is read back truly. */
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import type { Simulation } from '../contender.js';
import { ENGINES, loadContenders } from '../contenders/index.js';
import { IDENTITY } from '../math.js';
import { judgeRays } from '../rays/quality.js';
import { createRays } from '../rays/rays.js';
import { rollBack } from '../rollback/cycle.js';
import { type Body, GRAVITY, mergeScenes, type Scene } from '../scene.js';
import { advance } from '../stepping/advance.js';
import { judgePits } from '../stepping/quality.js';
import { createPits, ROOM } from '../stepping/scenes.js';
import { areIdentical, transformAt } from '../transforms.js';
import { assertNear } from './support/near.js';

const [room] = createPits(1, ROOM);

for (const contender of await loadContenders(ENGINES)) {
  const simulate = (scenes: Scene[], check: (simulation: Simulation) => void): void => {
    const simulation = contender.build(scenes);
    try {
      check(simulation);
    } finally {
      simulation.close();
    }
  };

  describe(contender.name, () => {
    test('a shoved box slides as far as its mass, the friction and gravity say', () => {
      const box: Body = {
        solid: { kind: 'box', halfExtents: [0.5, 0.1, 0.5], mass: 10 },
        position: [10, 0.1, 0],
        rotation: IDENTITY,
        impulse: [60, 0, 0],
      };
      const scene = { ...room, bodies: [box] };
      const expected = 6 ** 2 / (2 * room.material.friction * -GRAVITY[1]);
      simulate([scene], (simulation) => {
        // One step at the first speed is 0.1 m.
        assertNear(transformAt(advance(simulation, scene, 90), 0).position[0] - 10, expected, 0.1);
      });
    });

    test('more rooms than Jolt has worlds each keep their own bodies', () => {
      const rooms = createPits(12, ROOM);
      simulate(rooms, (simulation) => {
        const { escaped, sunk } = judgePits(rooms, advance(simulation, mergeScenes(rooms), 90));
        assert.deepEqual({ escaped, sunk }, { escaped: 0, sunk: 0 });
      });
    });

    test('rays hit the shapes where the transforms put them, and miss the sky', () => {
      simulate([room], (simulation) => {
        const transforms = advance(simulation, room, 90);
        const rays = createRays(room, 200);
        const distances = new Float32Array(200);
        for (const { cast } of simulation.prepareRays(rays)) {
          cast(distances.fill(Number.NaN));
          const { hits, wrong } = judgeRays(room, transforms, rays, distances);
          assert.deepEqual({ hits, wrong }, { hits: 200, wrong: 0 });
        }
        const miss = new Float32Array(1);
        for (const { cast } of simulation.prepareRays(Float32Array.of(0, 20, 0, 0, 1, 0, 5))) {
          cast(miss.fill(0));
          assert.equal(miss[0], Infinity);
        }
      });
    });

    test('a restore goes back, and one that does nothing is not called exact', () => {
      simulate([room], (simulation) => {
        const before = advance(simulation, room, 30);
        const snapshot = simulation.snapshot?.();
        assert.ok(!areIdentical(advance(simulation, room, 5), before));
        snapshot?.restore();
        assert.equal(areIdentical(advance(simulation, room, 0), before), snapshot !== undefined);
        assert.equal(rollBack(simulation, () => ({ bytes: null, restore() {} }), room).isExact, false);
      });
    });
  });
}
