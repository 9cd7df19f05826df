import type { ModelData } from '../../model/model';
import type { Figure, Part } from './figure';

/** What `model.getData()` gives for a Blockbench project or a Bedrock geometry. */
export class BlockbenchModelData implements ModelData {
  readonly format: string;
  readonly facing = -1;
  readonly metresPerUnit = 1;
  readonly #identifier: string;
  readonly #parts: readonly Pick<Part, 'name' | 'degrees'>[];

  constructor(
    { format, identifier, parts }: Figure,
    readonly files: readonly string[],
    readonly warnings: readonly string[],
  ) {
    this.format = format;
    this.#identifier = identifier;
    this.#parts = parts.map(({ name, degrees }) => ({ name, degrees }));
  }

  identifier(): string {
    return this.#identifier;
  }

  /** The bones as the file has them, by `sourceIndex`. Keys add to these angles, which a rotation alone cannot give. */
  parts(): readonly Pick<Part, 'name' | 'degrees'>[] {
    return this.#parts;
  }
}
