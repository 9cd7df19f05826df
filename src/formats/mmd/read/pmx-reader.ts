import { ByteReader } from '../byte-reader';
import type { MmdNames } from '../document';
import { BoneReferences } from './bone-references';
import { readIndex } from './common';

const INDEXED = ['vertex', 'texture', 'material', 'bone', 'morph', 'body'] as const;
type Indexed = (typeof INDEXED)[number];

const SETTING_COUNT = 2 + INDEXED.length;

/** Reads a PMX header, and then text and indices in the forms that it sets. */
export class PmxReader extends ByteReader {
  readonly format: 'PMX 2.0' | 'PMX 2.1';
  readonly extraUvCount: number;
  readonly sizes: Readonly<Record<Indexed, number>>;
  readonly boneReferences = new BoneReferences(this);
  readonly #decoder: InstanceType<typeof TextDecoder>;

  constructor(bytes: Uint8Array) {
    super(bytes);
    this.take(4);
    const version = this.float().toFixed(1);
    if (version !== '2.0' && version !== '2.1') throw this.fault(`the version is ${version}, not 2.0 or 2.1`);
    this.format = `PMX ${version}`;
    const settingCount = this.u8();
    if (settingCount < SETTING_COUNT) throw this.fault(`there are ${settingCount} settings, not ${SETTING_COUNT}`);
    this.#decoder = new TextDecoder(this.choice('text encoding', ['utf-16le', 'utf-8']));
    this.extraUvCount = this.choice('number of extra UV sets', [0, 1, 2, 3, 4]);
    this.sizes = Object.fromEntries(INDEXED.map((kind) => [kind, this.#indexSize(kind)])) as Record<Indexed, number>;
    this.take(settingCount - SETTING_COUNT);
  }

  text(): string {
    return this.#decoder.decode(this.bytes(this.count(1)));
  }

  names(): MmdNames {
    return { name: this.text(), englishName: this.text() };
  }

  index(kind: Exclude<Indexed, 'vertex'>): number {
    return readIndex(this, this.sizes[kind]);
  }

  vertexIndex(): number {
    return this.unsigned(this.sizes.vertex);
  }

  #indexSize(kind: Indexed): number {
    const size = this.u8();
    if (size === 1 || size === 2 || size === 4) return size;
    throw this.fault(`a ${kind} index is said to take ${size} bytes, not 1, 2 or 4`);
  }
}
