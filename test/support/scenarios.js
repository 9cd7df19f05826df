const { mkdirSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { checkFile } = require('../../dist/src/check/check-file');
const { runScenario } = require('../../dist/src/check/run-scenario');

/** Runs a scenario that is plain data, in this process, and gives its result. Its paths start from `folder`. */
function check(tree, { folder = '.', engine = 'embedded', ...options } = {}) {
  const file = join(folder, 'test.scenario.json');
  return runScenario({ file, load: () => ({ tree, lineOf: () => null }) }, { engine, ...options });
}

/** Anything but text and bytes is written as JSON. Returns the path. */
function writeFile(folder, name, contents) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    typeof contents === 'string' || Buffer.isBuffer(contents) ? contents : JSON.stringify(contents, null, 2),
  );
  return path;
}

/** A ball of 2 kg that falls 1 m to the ground, which takes 0.452 s, and stays there. */
function drop(more) {
  return {
    duration: '1.5 s',
    terrain: { ground: { ground: 0 } },
    ...more,
    bodies: { ball: { sphere: { radius: 0.1 }, mass: 2, position: [0, 1.1, 0] }, ...more?.bodies },
  };
}

module.exports = { check, checkFile, drop, writeFile };
