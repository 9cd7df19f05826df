import type { EngineInfo } from './addon';
import { loadAddon } from './load';

export const NativeBox3D = Object.freeze({
  /** Whether the native addon loaded. Without it there is no physics, and everything else works. */
  available(): boolean {
    return loadAddon().addon !== null;
  },

  /** Why physics is off and how to mend it; null when it is on. */
  unavailableReason(): string | null {
    return loadAddon().reason;
  },

  /** The engines built in, the default first. */
  engines(): EngineInfo[] {
    return loadAddon().addon?.engines() ?? [];
  },

  /** The embedded engine's SIMD levels that this processor runs, the default first. All give the same bits. */
  simdLevels(): string[] {
    return loadAddon().addon?.simdLevels() ?? [];
  },

  /** What every engine holds on the heap, in all threads of the process. */
  allocatedBytes(): number {
    return loadAddon().addon?.allocatedBytes() ?? 0;
  },
});
