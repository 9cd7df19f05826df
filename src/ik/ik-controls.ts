import { checkNumber } from '../base/checks';
import { readPoint } from '../base/math/in-place-vectors';
import { Vec3, type Vec3Like } from '../base/math/vec3';
import type { PoseBuffer } from '../model/pose-buffer';

export interface IkSolveResult {
  /** From the tip to the target, in model units. For a closure, the gap between its tips or its bases. */
  readonly residual: number;
  readonly satisfied: boolean;
}

/** A target in world space that the caller has set. */
export class ExternalTarget {
  readonly point = new Vec3();
  weight = 1;
  isSet = false;

  set(point: Vec3Like, weight: number): void {
    if (!(typeof weight === 'number' && weight >= 0 && weight <= 1)) checkNumber(weight, 'weight', 0, 1);
    readPoint(point, 'target', this.point);
    this.weight = weight;
    this.isSet = true;
  }
}

/** One instance's settings for one chain or closure, and how its last solve went. */
export class ChainControl {
  readonly persistent = new ExternalTarget();
  readonly transient = new ExternalTarget();
  /** Null unless the caller has set it. */
  enabled: boolean | null = null;
  isSolved = false;
  residual = 0;
  satisfied = false;

  constructor(readonly name: string) {}

  activeTarget(): ExternalTarget | null {
    if (this.transient.isSet) return this.transient;
    return this.persistent.isSet ? this.persistent : null;
  }
}

export class IkControls {
  readonly all: ChainControl[] = [];
  readonly #byName = new Map<string, ChainControl>();

  constructor(private readonly pose: PoseBuffer) {}

  find(name: string): ChainControl | null {
    return this.#byName.get(name) ?? null;
  }

  /** Makes one if there is none of that name. */
  of(name: string): ChainControl {
    const known = this.#byName.get(name);
    if (known !== undefined) return known;
    const control = new ChainControl(name);
    this.all.push(control);
    this.#byName.set(name, control);
    return control;
  }

  /** The animation's switch beats the caller's. */
  isEnabled({ name, enabled }: ChainControl): boolean {
    return this.pose.ikSwitch(name) ?? enabled ?? true;
  }

  results(): Map<string, IkSolveResult> {
    const solved = this.all.filter(({ isSolved }) => isSolved);
    return new Map(solved.map(({ name, residual, satisfied }) => [name, { residual, satisfied }]));
  }
}
