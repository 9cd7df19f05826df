// host.js TARGET FOLDER [libFuzzer's arguments]. Runs a target of this folder under the driver that run.mjs preloads.
const { createHash } = require('node:crypto');
const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { Coverage } = require('../coverage');
const { instrumentProduct } = require('../instrument');

/** @typedef {{ seeds: Uint8Array[], run(input: Buffer): Promise<void> }} NativeTarget */

/** @type {{ counters: ArrayBuffer, start(test: (input: Buffer) => void, ...args: string[]): void, finish(): void }} */
const driver = require(join(__dirname, '../../build/fuzz/driver.node'));

const [name, folder, ...fuzzerArguments] = process.argv.slice(2);
const kinds = new Set();

/** An exception spoils nothing, so the run goes on, and keeps one input of each kind. @type {(error: Error, input: Buffer) => void} */
function keepFault(error, input) {
  const place = error.stack?.match(/\n +at (\S+)/)?.[1];
  const kind = `${error.message.split('\n')[0]} ${place}`.replace(/-?\d[\d.e+-]*/g, 'N');
  if (kinds.has(kind)) return;
  kinds.add(kind);
  const file = join(folder, 'faults', `throw-${createHash('sha1').update(kind).digest('hex').slice(0, 8)}`);
  writeFileSync(file, input);
  console.error(`ERROR: ${file}\n${error.stack}`);
}

async function main() {
  const rooms = await instrumentProduct(join(__dirname, '../../dist/lib/rooms'), /^(physics|gameplay)\d*\.js$/);
  new Coverage(rooms, new Uint8Array(driver.counters));
  /** @type {NativeTarget} */
  const { seeds, run } = await require(`./${name}`)();
  for (const [i, seed] of seeds.entries()) writeFileSync(join(folder, 'corpus', `seed-${i}`), seed);
  /** @type {(input: Buffer) => Promise<void>} */
  const testOne = async (input) => {
    await run(input).catch((error) => keepFault(error, input));
    // Finalizers wait for a turn of the event loop.
    setImmediate(driver.finish);
  };
  driver.start(testOne, name, ...fuzzerArguments);
}

main();
