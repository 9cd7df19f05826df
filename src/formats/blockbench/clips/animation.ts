import type { Machine, Step, Variable } from '../molang/machine';
import type { LoopMode } from './animation-source';
import type { Track } from './track';

/** The `data` of a clip that came from a Blockbench project, or from a Bedrock, GeckoLib or AzureLib file. */
export interface BlockbenchAnimation {
  /** What the file asks for at the end. Pass `loop === 'loop'` to `play`. */
  readonly loop: LoopMode;
  /** In seconds. It is 0 if the file gives neither a length nor a later key. */
  readonly duration: number;
  /** The variables and functions that its formulas read, which the caller may set. */
  readonly inputs: readonly string[];
  /** @internal */
  readonly program: Program;
}

/** @internal */
export interface Program {
  readonly machine: Machine;
  readonly tracks: readonly Track[];
  /** Run before the tracks, in order, once their time has come. */
  readonly scripts: readonly { readonly time: number; readonly run: Step }[];
  /** Gives the clip's time, if the caller has set any of its inputs. */
  readonly clock: { readonly run: Step; readonly inputs: readonly Variable[] } | null;
  readonly weight: Step | null;
  /** Indices of the bones whose rotation is in the model's axes. */
  readonly globalBones: ReadonlySet<number>;
}
