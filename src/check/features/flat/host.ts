import type { World2D } from '../../../gameplay/2d/world-2d';
import type { Host } from '../../feature';
import { refusal } from '../../reading/fault';
import type { Simulation } from '../../simulation';

export class FlatHost implements Host {
  readonly world;

  constructor(readonly flat: World2D) {
    this.world = flat.rigid;
  }

  step(seconds: number): void {
    this.flat.step(seconds);
  }

  close(): void {
    this.flat.close();
  }
}

export function flatWorldOf({ host }: Simulation): World2D {
  if (host instanceof FlatHost) return host.flat;
  throw refusal('"world2d" makes a world of its own, so it cannot go with build()');
}
