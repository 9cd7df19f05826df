// Fuzzes native code and snapshots with libFuzzer. It needs Linux on x64, clang-14 and a built dist/.
// docs/limits.md says what each target covers.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const USAGE =
  'Usage: node fuzz/native/run.mjs state|snapshots|addon [--minutes N] [--plain] [--no-build] [--replay FILE]';
const MUTATOR = 'fuzz/native/mutate.c';
const CHECKS = 'address,undefined,float-cast-overflow';

const root = fileURLToPath(new URL('../..', import.meta.url));
const built = join(root, 'build/fuzz');
const [driver, stateFuzzer] = [join(built, 'driver.node'), join(built, 'restore-state')];

/** @param {string[]} args */
const clang = (...args) => execFileSync('clang-14', args, { cwd: root, encoding: 'utf8' }).trim();
/** @param {string} name */
const runtime = (name) => clang(`-print-file-name=libclang_rt.${name}`);

function build() {
  const settings = { BOX3D_ROOT: '', CC: 'clang-14', CXX: 'clang++-14', TUMBLEBONE_PREBUILD: built };
  // Tracing each comparison of the solver's would slow every step, and the seeds already hold the magic numbers.
  const CFLAGS = '-fno-sanitize-coverage=trace-cmp';
  const env = { ...process.env, ...settings, CFLAGS, TUMBLEBONE_SANITIZE: `${CHECKS},fuzzer-no-link` };
  execFileSync(process.execPath, ['scripts/build-addon.mjs'], { cwd: root, env, stdio: 'inherit' });
  const fuzzer = [
    '-Wl,--whole-archive',
    runtime('fuzzer_no_main-x86_64.a'),
    '-Wl,--no-whole-archive',
    '-lstdc++',
    '-lm',
  ];
  clang(
    '-shared',
    '-fPIC',
    '-Inode_modules/node-api-headers/include',
    'fuzz/native/driver.c',
    MUTATOR,
    ...fuzzer,
    '-o',
    driver,
  );
  const sources = ['fuzz/native/restore-state.c', MUTATOR, 'test/native/scenes.c', join(built, 'build/libengine.a')];
  clang(`-fsanitize=${CHECKS},fuzzer`, '-g1', '-Ibox3d', '-Itest/native', ...sources, '-o', stateFuzzer);
}

/** @param {string} target @param {string} folder @param {string[]} args @param {boolean} isPlain */
function runFuzzer(target, folder, args, isPlain) {
  const env = { ...process.env, UBSAN_OPTIONS: 'print_stacktrace=1:abort_on_error=1' };
  if (target === 'state') return spawnSync(stateFuzzer, ['-timeout=300', ...args], { env, stdio: 'inherit' });
  const sanitized = {
    TUMBLEBONE_PREBUILD: built,
    // The driver comes first, so that its hooks for coverage hide the sanitizer's empty ones.
    LD_PRELOAD: `${driver} ${runtime('asan-x86_64.so')}`,
    // Aborting lets the driver save the input.
    ASAN_OPTIONS: 'detect_leaks=0:verify_asan_link_order=0:abort_on_error=1',
  };
  const command = [join(root, 'fuzz/native/host.js'), target, folder, '-timeout=0', '-rss_limit_mb=4096', ...args];
  return spawnSync(process.execPath, command, { env: { ...env, ...(isPlain ? {} : sanitized) }, stdio: 'inherit' });
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    minutes: { type: 'string', default: '10' },
    plain: { type: 'boolean', default: false },
    'no-build': { type: 'boolean', default: false },
    replay: { type: 'string' },
  },
});
const [target] = positionals;
const seconds = Math.ceil(60 * Number(values.minutes));
if (!['state', 'snapshots', 'addon'].includes(target) || !(seconds > 0)) {
  console.error(USAGE);
  process.exit(2);
}

const folder = join(built, target);
const [corpus, faults] = ['corpus', 'faults'].map((name) => join(folder, name));
for (const each of [corpus, faults]) mkdirSync(each, { recursive: true });
if (!values['no-build']) build();
const search = [`-max_total_time=${seconds}`, '-keep_seed=1', '-print_final_stats=1', '-report_slow_units=9999'];
const args = values.replay === undefined ? [...search, `-artifact_prefix=${faults}/`, corpus] : [values.replay];
const { status } = runFuzzer(target, folder, args, values.plain);
const found = readdirSync(faults);
console.log(`${found.length} faults in ${faults}`);
process.exitCode = status === 0 && found.length === 0 ? 0 : 1;
