/** Fuzzes one target in this process for some seconds of CPU, keeping each input that takes a new path. run.js starts it. */
const { createHash } = require('node:crypto');
const { readdirSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { Worker } = require('node:worker_threads');
const { Coverage } = require('./coverage');
const { Mutator } = require('./mutate');
const { verdictOn } = require('./verdict');

const MAX_BUFFER_BYTES = 2 ** 29;
const REPORT_MILLISECONDS = 1000;

/** @type {(content: string | Buffer) => string} */
const nameFor = (content) => createHash('sha256').update(content).digest('hex').slice(0, 12);

/** @type {(name: string, folder: string, budget: number) => Promise<void>} */
async function fuzz(name, folder, budget) {
  const coverage = new Coverage(JSON.parse(readFileSync(join(folder, '..', 'product.json'), 'utf8')));
  const { form, run } = (await require('./targets').makeTargets(folder))[name];
  const mutator = new Mutator(Date.now() >>> 0, JSON.parse(readFileSync(join(folder, 'words.json'), 'utf8')));
  const progress = new Int32Array(new SharedArrayBuffer(4));
  new Worker(join(__dirname, 'watchdog.js'), { workerData: progress }).unref();

  const stored = readdirSync(join(folder, 'corpus')).map((file) => readFileSync(join(folder, 'corpus', file)));
  /** Most changes to an input that is refused leave it so, so those that work are drawn more often. @type {Buffer[]} */
  const pool = [];
  const faults = new Set();
  let [executions, worked, cpuSeconds, reportedAt] = [0, 0, 0, 0];
  while (cpuSeconds < budget) {
    const known = stored.pop();
    const input = known ?? mutator.mutate(form, mutator.pick(pool), mutator.pick(pool));
    // For run.js to find, if this process dies of it.
    writeFileSync(join(folder, 'current'), input);
    // Stored inputs load the code and the decoders, which is slow, so they are not timed.
    if (!known) progress[0]++;
    const before = process.memoryUsage().arrayBuffers;
    let verdict = await verdictOn(() => run(input));
    if (process.memoryUsage().arrayBuffers - before > MAX_BUFFER_BYTES) verdict = 'a huge allocation';
    const isNew = coverage.tookNewPath();
    if (verdict === 'worked' || verdict === 'refused') {
      if (isNew || known) pool.push(...Array(verdict === 'worked' ? 4 : 1).fill(input));
      if (isNew && !known) writeFileSync(join(folder, 'corpus', nameFor(input)), input);
    } else if (!faults.has(verdict)) {
      faults.add(verdict);
      writeFileSync(join(folder, 'faults', nameFor(verdict)), input);
      console.log(`${name}/faults/${nameFor(verdict)}: ${verdict}`);
    }
    executions++;
    worked += Number(verdict === 'worked');
    if (Date.now() - reportedAt < REPORT_MILLISECONDS) continue;
    reportedAt = Date.now();
    const { user, system } = process.cpuUsage();
    cpuSeconds = (user + system) / 1e6;
    process.send?.({ executions, worked, cpuSeconds, branches: coverage.branchesTaken() });
    await new Promise(setImmediate);
  }
  process.exit();
}

const [name, folder, budget] = process.argv.slice(2);
fuzz(name, folder, Number(budget));
