/** A world's physics blocks and player proxies, and the `blocks` section of docs/snapshot-format.md. */

import { STATE_POSITION } from '../../../binding/addon';
import { checkInteger, checkNumber } from '../../base/checks';
import { readVec3 } from '../../base/math/vec3';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import { MAX_BODIES, MAX_COORDINATE, MAX_POSITION, MAX_SPEED } from '../../physics/limits';
import { type ByteWriter, badSnapshot } from '../../physics/snapshot/bytes';
import { addSnapshotSection } from '../../physics/snapshot/sections';
import type { WorldParticipant } from '../../physics/world/participants';
import type { WorldCore } from '../../physics/world/world-core';
import { PerWorld } from '../common/per-world';
import { type PlayerProxy, putBack } from './player-proxy';

export const MAX_PROPS = 256;
/** Minecraft's void begins 64 m under its lowest block. */
const VOID_DEPTH = 128;

export interface Rules {
  readonly cap: number;
  readonly level: string;
  readonly minY: number;
}

export function checkRules({ cap, level, minY }: Rules): Rules {
  return {
    cap: checkInteger(cap, 'cap', 0, MAX_BODIES),
    level,
    minY: checkNumber(minY, 'minY', -MAX_POSITION, MAX_POSITION),
  };
}

export const blockSystems = new PerWorld((core) => new BlockSystem(core));

export class BlockSystem implements WorldParticipant {
  readonly phase = 'blocks';
  readonly defaultRules: Rules;
  rules: Rules;
  #blocks: GenericRigidBody[] = [];
  #proxies = new Map<string, PlayerProxy>();
  /** Callers may take bodies out of the world themselves. */
  #checkedRevision = -1;

  constructor(readonly core: WorldCore) {
    this.defaultRules = this.rules = { cap: MAX_PROPS, level: '', minY: core.native.origin.point.y - VOID_DEPTH };
    core.participants.add(this);
  }

  blocks(): GenericRigidBody[] {
    this.#forgetRemoved();
    return this.#blocks;
  }

  proxies(): Map<string, PlayerProxy> {
    this.#forgetRemoved();
    return this.#proxies;
  }

  beforeFixedStep(): void {
    const { native, world } = this.core;
    if (native.isClosed) return;
    const lowest = this.rules.minY - native.origin.point.y;
    for (const block of this.blocks()) {
      if (block.link !== null && native.states[block.link.offset + STATE_POSITION + 1] < lowest) world.remove(block);
    }
    this.#proxies.forEach(putBack);
  }

  write(out: ByteWriter): void {
    const blocks = this.blocks();
    const proxies = this.proxies();
    const { cap, level, minY } = this.rules;
    const defaults = this.defaultRules;
    if (
      blocks.length + proxies.size === 0 &&
      cap === defaults.cap &&
      level === defaults.level &&
      minY === defaults.minY
    )
      return;
    out.u32(cap);
    out.text(level);
    out.f64(minY);
    out.u32(blocks.length);
    for (const block of blocks) out.id(block.id() as number);
    for (const [name, { body, center, velocity }] of proxies) {
      out.text(name);
      out.id(body.id() as number);
      out.vector(center);
      out.vector(velocity);
    }
  }

  adopt(rules: Rules, blocks: GenericRigidBody[], proxies: Map<string, PlayerProxy>): void {
    this.rules = rules;
    this.#blocks = blocks;
    this.#proxies = proxies;
  }

  #forgetRemoved(): void {
    const { native, contents } = this.core;
    native.open();
    if (this.#checkedRevision === native.revision) return;
    this.#checkedRevision = native.revision;
    this.#blocks = this.#blocks.filter((block) => contents.linkOf(block) !== null);
    for (const [name, { body }] of this.#proxies) if (contents.linkOf(body) === null) this.#proxies.delete(name);
  }
}

addSnapshotSection({
  name: 'blocks',
  isHashed: true,
  write: (core, out) => blockSystems.existing(core)?.write(out),
  read(core, input, bodyById) {
    const existing = blockSystems.existing(core);
    if (input.left() === 0) return () => existing?.adopt(existing.defaultRules, [], new Map());
    const seen = new Set<GenericRigidBody>();
    const readBody = (): GenericRigidBody => {
      const body = bodyById(input.id());
      if (body.type() !== 'dynamic' || seen.has(body)) throw badSnapshot('a block or a proxy has the wrong body');
      seen.add(body);
      return body;
    };
    const rules = checkRules({ cap: input.u32(), level: input.text(), minY: input.f64() });
    const blocks: GenericRigidBody[] = [];
    for (let left = input.u32(); left > 0; left--) blocks.push(readBody());
    const proxies = new Map<string, PlayerProxy>();
    while (input.left() > 0) {
      proxies.set(input.text(), {
        body: readBody(),
        center: readVec3(input.vector(), 'a proxy', MAX_COORDINATE),
        velocity: readVec3(input.vector(), "a proxy's velocity", MAX_SPEED),
      });
    }
    return () => blockSystems.of(core).adopt(rules, blocks, proxies);
  },
});
