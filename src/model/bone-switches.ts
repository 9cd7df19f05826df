const UNSET = 0;
const ON = 1;
const OFF = 2;

/** A switch for each bone, by its index, which is on until it is set. It takes no room until then either. */
export class BoneSwitches {
  #states: Uint8Array | null = null;

  constructor(private readonly boneCount: number) {}

  isOff(bone: number): boolean {
    return this.#states !== null && this.#states[bone] === OFF;
  }

  set(bone: number, isOn: boolean): void {
    this.#states ??= new Uint8Array(this.boneCount);
    this.#states[bone] = isOn ? ON : OFF;
  }

  clear(): void {
    this.#states?.fill(UNSET);
  }

  /** Takes the switches that are set in the other. Where both have one, `otherWins` decides. */
  overlay(other: BoneSwitches, otherWins = true): void {
    const theirs = other.#states;
    for (let bone = 0; theirs !== null && bone < theirs.length; bone++) {
      const isOpen = otherWins || this.#states === null || this.#states[bone] === UNSET;
      if (isOpen && theirs[bone] !== UNSET) this.set(bone, theirs[bone] === ON);
    }
  }
}
