/** The manual's shell commands other than tumblebone's. One that no row of `COMMANDS` matches is a fault. */
import assert from 'node:assert/strict';
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../support/environment.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const { name, version } = JSON.parse(read('package.json'));

function runExample(line) {
  const [, program, ...args] = line.split(/ +/);
  execFileSync(process.execPath, [join(ROOT, program), ...args], { stdio: 'pipe' });
}

function checkTarball(line) {
  assert(line.endsWith(`/${name}-${version}.tgz`), `npm pack makes ${name}-${version}.tgz`);
}

/** For a program that takes minutes: each flag, scene or target must be a word of its source. */
const namesKnownTo =
  (...sources) =>
  (line) => {
    const known = new Set(sources.flatMap((path) => read(path).match(/\w[\w-]*/g)));
    const args = line.replace(/^.*?(?: --|\.mjs)(?: |$)/, '').split(/ +/);
    const names = args.flatMap((arg) => /^(?:--)?([a-z][a-z\d-]*)$/.exec(arg)?.[1] ?? []);
    for (const each of names) assert(known.has(each), `${sources[0]} knows nothing of "${each}"`);
  };

/** For a command that builds, installs or serves, which is left to that file. */
const runBy = (path) => () => assert(existsSync(join(ROOT, path)), `${path} is gone`);

const COMMANDS = [
  [/^node dist\/examples\/server\/(main|client)\.js$/, runBy('test/examples/server.test.js')],
  [/^node dist\/examples\//, runExample],
  [/^npm init -y$/, (line) => execSync(line, { stdio: 'pipe' })],
  [/^npm install .*\.tgz$/, checkTarball],
  [
    /^npm run (--silent )?bench --/,
    namesKnownTo('bench/benchmarks.ts', 'bench/options.ts', 'bench/contenders/index.ts'),
  ],
  [/^npm run fuzz --/, namesKnownTo('fuzz/targets.js')],
  [/^node fuzz\/native\/run\.mjs /, namesKnownTo('fuzz/native/run.mjs')],
  [/^(npm test|(BOX3D_ROOT=\S+ )?npm run setup|node scripts\/setup\.mjs)$/, runBy('.ci/run')],
  [/^(npm pack|npx rolldown |cp -R |(BOX3D_ROOT=\S+ )?npm rebuild )/, runBy('test/package/tarball.test.js')],
  [/^npm install bullmq ioredis$/, runBy('test/bake/batch/queue.test.js')],
];

export function runOtherCommand(line) {
  const [, run] = COMMANDS.find(([pattern]) => pattern.test(line)) ?? [];
  assert(run, `nothing runs "${line}": give it a row in commands.mjs, or mark its block <!-- not run: why -->`);
  run(line);
}
