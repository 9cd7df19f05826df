/** A few values by name, each of which may be unset. Names keep their places, so that refilling allocates nothing. */
export class NamedChannels<Value> {
  readonly names: string[] = [];
  /** Null where the name at the same place is unset. */
  readonly values: (Value | null)[] = [];

  get(name: string): Value | null {
    const index = this.names.indexOf(name);
    return index < 0 ? null : this.values[index];
  }

  set(name: string, value: Value | null): void {
    const index = this.names.indexOf(name);
    this.values[index < 0 ? this.names.push(name) - 1 : index] = value;
  }

  clear(): void {
    for (let index = 0; index < this.values.length; index++) this.values[index] = null;
  }

  /** Takes the values that are set in the other. Where both have one, `otherWins` decides. */
  overlay({ names, values }: NamedChannels<Value>, otherWins = true): void {
    for (let index = 0; index < names.length; index++) {
      if (values[index] !== null && (otherWins || this.get(names[index]) === null)) {
        this.set(names[index], values[index]);
      }
    }
  }

  toMap(): Map<string, Value> {
    return new Map(this.values.flatMap((value, index) => (value === null ? [] : [[this.names[index], value]])));
  }
}
