/** The `water` section of a snapshot. docs/snapshot-format.md gives the format. */
import { checkInteger } from '../../base/checks';
import { Vec3 } from '../../base/math/vec3';
import { type ByteReader, badSnapshot } from '../../physics/snapshot/bytes';
import type { SnapshotSection } from '../../physics/snapshot/sections';
import { readFluid, WATER } from './fluid';
import { type Pool, readBounds } from './fluid-volume';
import { MAX_VOLUMES, waterSystems } from './water-system';

function readPool(input: ByteReader): Pool {
  const bounds = readBounds(input.vector(), input.vector());
  const density = input.f64();
  const flow = input.vector();
  const drags = { linearDrag: input.f64(), quadraticDrag: input.f64(), angularDrag: input.f64() };
  return { bounds, fluid: readFluid({ density, flow, ...drags }, WATER) };
}

export const WATER_SECTION: SnapshotSection = {
  name: 'water',
  isHashed: true,
  write(core, out) {
    const system = waterSystems.existing(core);
    if (system === undefined || system.madeCount === 0) return;
    out.u32(system.madeCount);
    for (const [serial, { bounds, fluid }] of system.pools) {
      out.u32(serial);
      out.vector(Vec3.fromArray(bounds));
      out.vector(Vec3.fromArray(bounds, 3));
      out.f64(fluid.density);
      out.vector(fluid.flow);
      for (const drag of [fluid.linearDrag, fluid.quadraticDrag, fluid.angularDrag]) out.f64(drag);
    }
  },
  read(core, input) {
    if (input.left() === 0) return () => waterSystems.existing(core)?.adopt(new Map(), 0);
    const madeCount = input.u32();
    const pools = new Map<number, Pool>();
    for (let serial = -1; input.left() > 0; ) {
      if (pools.size === MAX_VOLUMES) throw badSnapshot('it has too many fluid volumes');
      serial = checkInteger(input.u32(), 'a fluid volume', serial + 1, madeCount - 1);
      pools.set(serial, readPool(input));
    }
    return () => waterSystems.of(core).adopt(pools, madeCount);
  },
};
