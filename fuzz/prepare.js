/** Fills out/fuzz with the instrumented product, and a folder for each target. What earlier runs have learnt stays. */
const { mkdirSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { instrumentProduct } = require('./instrument');

/** @typedef {{ inputs: Buffer[], words: string[] }} Seeds */

const ROOT = join(__dirname, '..');
const OUT = join(ROOT, 'out', 'fuzz');

/** Tests carry no types. @type {{ makeSeeds(): Promise<Record<string, Seeds>>, writeProps(folder: string): Promise<void> }} */
const { makeSeeds, writeProps } = require(join(ROOT, 'test/support/files/fuzz-seeds'));

async function prepare() {
  for (const [name, { inputs, words }] of Object.entries(await makeSeeds())) {
    const folder = join(OUT, name);
    for (const part of ['corpus', 'faults']) mkdirSync(join(folder, part), { recursive: true });
    for (const [i, input] of inputs.entries()) writeFileSync(join(folder, 'corpus', `seed-${i}`), input);
    writeFileSync(join(folder, 'words.json'), JSON.stringify(words));
    await writeProps(folder);
  }
  writeFileSync(join(OUT, 'product.json'), JSON.stringify(await instrumentProduct()));
}

prepare();
