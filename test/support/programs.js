const { execFileSync, spawnSync } = require('node:child_process');
const { join } = require('node:path');
const { ROOT, SHARED } = require('./environment');

const CLI = join(ROOT, 'dist/lib/cli.js');

function runProgram(command, args, options = {}) {
  const { status, stdout, stderr } = spawnSync(command, args, { encoding: 'utf8', maxBuffer: 2 ** 28, ...options });
  return { status, stdout, stderr };
}

const tumblebone = (...args) => runProgram(process.execPath, [CLI, ...args]);

const referee = (file) => runProgram(process.execPath, [join(SHARED, 'tools/referee.mjs'), file], { cwd: ROOT });

function playInThree(shares, files) {
  const script = join(__dirname, 'oracles/play-in-three.mjs');
  return JSON.parse(execFileSync(process.execPath, [script, JSON.stringify(shares), ...files], { maxBuffer: 2 ** 28 }));
}

/** Runs a script of ./children, which must end well and in silence, and gives the JSON that it printed. */
function runChild(script, ...args) {
  const command = ['--expose-gc', join(__dirname, 'children', script), ...args.map(String)];
  const { status, signal, stdout, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
  expect({ status, signal, stderr }).toEqual({ status: 0, signal: null, stderr: '' });
  return JSON.parse(stdout);
}

module.exports = { CLI, runProgram, runChild, tumblebone, referee, playInThree };
