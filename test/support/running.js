const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');
const { CLI } = require('./programs');

/** A program that a test talks to while it runs. */
class Running {
  stdout = '';
  stderr = '';
  #hasEnded = false;

  constructor(command, args, options = {}) {
    this.child = spawn(command, args, options);
    for (const stream of ['stdout', 'stderr']) this.child[stream].on('data', (piece) => (this[stream] += piece));
    this.ended = once(this.child, 'close').then(([status]) => {
      this.#hasEnded = true;
      return { status, stdout: this.stdout, stderr: this.stderr };
    });
  }

  /** Waits for a pattern in its output, or for a function to return true. */
  async until(condition) {
    const isMet = condition instanceof RegExp ? () => condition.test(this.stdout + this.stderr) : condition;
    while (!isMet()) {
      if (this.#hasEnded) throw new Error(`It ended before ${condition}:\n${this.stdout}${this.stderr}`);
      await sleep(10);
    }
  }

  kill(signal) {
    this.child.kill(signal);
    return this.ended;
  }
}

const startTumblebone = (args, options) => new Running(process.execPath, [CLI, ...args], options);

module.exports = { Running, startTumblebone };
