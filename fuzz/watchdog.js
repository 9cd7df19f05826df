/** A thread that ends the process when one input takes too long or too much. It counts CPU time, so load does not matter. */
const { writeSync } = require('node:fs');
const { workerData } = require('node:worker_threads');

const MAX_CPU_SECONDS = 3;
const MAX_RESIDENT_BYTES = 2 ** 30;

/** @type {Int32Array} */
const progress = workerData;
let [input, startedAt] = [0, 0];

setInterval(() => {
  const { user, system } = process.cpuUsage();
  const now = (user + system) / 1e6;
  if (progress[0] !== input || input === 0) [input, startedAt] = [progress[0], now];
  const isSlow = now - startedAt > MAX_CPU_SECONDS;
  if (!isSlow && process.memoryUsage.rss() < MAX_RESIDENT_BYTES) return;
  writeSync(2, `FATAL: ${isSlow ? 'too slow' : 'too much memory'}\n`);
  process.kill(process.pid, 'SIGKILL');
}, 250);
