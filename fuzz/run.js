/** Gives each target its minutes of CPU, one target to a core. docs/limits.md says how to use it. */
const { fork } = require('node:child_process');
const { once } = require('node:events');
const { copyFileSync, existsSync, readdirSync, rmSync } = require('node:fs');
const { availableParallelism } = require('node:os');
const { join } = require('node:path');

/** @typedef {{ executions: number, worked: number, cpuSeconds: number, branches: number }} Tally */

const OUT = join(__dirname, '..', 'out', 'fuzz');
const HEAP_MEGABYTES = 512;

/** Starts the campaign again whenever an input ends it. @type {(name: string, folder: string, cpuSeconds: number) => Promise<Tally>} */
async function supervise(name, folder, cpuSeconds) {
  const total = { executions: 0, worked: 0, cpuSeconds: 0, branches: 0 };
  while (total.cpuSeconds < cpuSeconds) {
    rmSync(join(folder, 'current'), { force: true });
    const child = fork(join(__dirname, 'campaign.js'), [name, folder, String(cpuSeconds - total.cpuSeconds)], {
      execArgv: [`--max-old-space-size=${HEAP_MEGABYTES}`],
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    let [last, errors] = [{ executions: 0, worked: 0, cpuSeconds: 0, branches: 0 }, ''];
    child.on('message', (tally) => (last = /** @type {Tally} */ (tally)));
    child.stderr?.on('data', (text) => (errors += text));
    child.stdout?.on('data', (text) => reportFault(String(text).trimEnd()));
    const [status, signal] = await once(child, 'close');
    for (const key of /** @type {const} */ (['executions', 'worked', 'cpuSeconds'])) total[key] += last[key];
    total.branches = Math.max(total.branches, last.branches);
    if (status === 0) break;
    if (!existsSync(join(folder, 'current'))) throw new Error(`${name} did not start: ${errors}`);
    const kept = `faults/fatal-${total.executions}`;
    copyFileSync(join(folder, 'current'), join(folder, kept));
    reportFault(`${name}/${kept}: ${/FATAL.*|\w*Error.*/.exec(errors)?.[0] ?? signal}`);
  }
  return total;
}

/** @type {(line: string) => void} */
function reportFault(line) {
  console.log(line);
  process.exitCode = 1;
}

/** @type {(name: string, tally: Tally) => void} */
function reportTally(name, { executions, worked, cpuSeconds, branches }) {
  console.log(
    `${name}: ${executions} inputs, ${worked} worked, ${branches} branches, ${Math.round(cpuSeconds)} s of CPU`,
  );
}

async function main() {
  const all = readdirSync(OUT).filter((name) => existsSync(join(OUT, name, 'words.json')));
  const [minutes, ...chosen] = process.argv.slice(2);
  const names = chosen.length > 0 ? chosen : all;
  if (!(Number(minutes) > 0) || names.some((name) => !all.includes(name))) {
    console.error(`Usage: npm run fuzz -- MINUTES [${all.join(' ')}]`);
    process.exit(2);
  }
  const waiting = names.values();
  const keepCoreBusy = async () => {
    for (const name of waiting) reportTally(name, await supervise(name, join(OUT, name), 60 * Number(minutes)));
  };
  await Promise.all(Array.from({ length: availableParallelism() }, keepCoreBusy));
}

main();
