/** A few values by name, each of which may be unset. Names keep their places, so that refilling allocates nothing. */
export class NamedChannels<Value> {
  readonly names: string[] = [];
  /** Null where the name at the same place is unset. */
  readonly values: (Value | null)[] = [];

  get(name: string): Value | null {
    const place = this.names.indexOf(name);
    return place < 0 ? null : this.values[place];
  }

  set(name: string, value: Value | null): void {
    const place = this.names.indexOf(name);
    this.values[place < 0 ? this.names.push(name) - 1 : place] = value;
  }

  clear(): void {
    for (let place = 0; place < this.values.length; place++) this.values[place] = null;
  }

  /** Takes the values that are set in the other. Where both have one, `otherWins` decides. */
  overlay({ names, values }: NamedChannels<Value>, otherWins = true): void {
    for (let place = 0; place < names.length; place++) {
      if (values[place] !== null && (otherWins || this.get(names[place]) === null)) {
        this.set(names[place], values[place]);
      }
    }
  }

  toMap(): Map<string, Value> {
    return new Map(this.values.flatMap((value, place) => (value === null ? [] : [[this.names[place], value]])));
  }
}
