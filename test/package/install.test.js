/** Installs the package as users do, outside the checkout, from a copy of the files that git would keep. */
const { cpSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } = require('node:fs');
const { delimiter, join } = require('node:path');
const { ROOT, scratchFolder } = require('../support/environment');
const { mannequinBytes } = require('../support/mannequins');
const { expectMatchersToWork } = require('../support/matcher-project');
const { runProgram } = require('../support/programs');

const INSTALL_TIMEOUT = 600_000;
const folder = scratchFolder();
const [source, mannequin] = [join(folder, 'source'), join(folder, 'mannequin.glb')];

/** Without what `npm test` and the developer's own set-up add. */
const environment = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD$|BOX3D_ROOT$|TUMBLEBONE_|NODE_ENV$)/.test(name)),
);

function succeed(command, args, cwd, env = environment) {
  const { status, stdout, stderr } = runProgram(command, args, { cwd, env });
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} exited ${status}:\n${stderr}`);
  return stdout;
}

/** An environment whose PATH has Node and npm, but no CMake and no compiler. */
function withoutBuildTools() {
  const bin = join(folder, 'bin');
  mkdirSync(bin, { recursive: true });
  for (const name of ['node', 'npm', 'sh', 'env']) {
    const found = environment.PATH.split(delimiter)
      .map((entry) => join(entry, name))
      .find(existsSync);
    if (!existsSync(join(bin, name))) symlinkSync(found, join(bin, name));
  }
  return { ...environment, PATH: bin };
}

function installInto(name, spec, flags, env) {
  const project = join(folder, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "private": true }');
  succeed('npm', ['install', '--prefer-offline', '--no-audit', ...flags, spec], project, env);
  return {
    project,
    installed: join(project, 'node_modules', 'tumblebone'),
    cli: (...args) => runProgram(join(project, 'node_modules', '.bin', 'tumblebone'), args, { cwd: project, env }),
    evaluate: (program) => JSON.parse(succeed('node', ['--input-type=module', '-e', program], project, env)),
  };
}

function expectToBake({ cli, project }) {
  expect(cli('bake', mannequin, '-o', 'falls.glb', '--count', '2')).toMatchObject({ status: 0, stderr: '' });
  expect(existsSync(join(project, 'falls.glb'))).toBe(true);
}

const DOOR = join(ROOT, 'examples/scenarios/door.scenario.json');

function expectPhysicsOff({ cli, evaluate, project }) {
  const mend = expect.stringMatching(/addon (has not been built|does not load).*CMake.*npm rebuild/);
  expect(cli('bake', mannequin, '-o', 'none.glb')).toMatchObject({ status: 3, stderr: mend });
  expect(existsSync(join(project, 'none.glb'))).toBe(false);
  expect(cli('check', DOOR)).toMatchObject({ status: 3, stderr: mend });
  expect(cli('doctor')).toMatchObject({ status: 3, stdout: mend });
  expect(cli('inspect', mannequin)).toMatchObject({ status: 0, stdout: expect.stringContaining('left lower_leg') });
  expect(
    evaluate(`
      import { autoProfile, loadModel, ModelInstance, NativeBox3D, RigidBodyWorld } from 'tumblebone';
      const model = await loadModel(${JSON.stringify(mannequin)});
      const instance = new ModelInstance(model);
      instance.getPosing().play('walk');
      instance.animate(1);
      const ragdoll = instance.enablePhysics(autoProfile(model));
      instance.evaluatePhysicsFrame(1, 0.1);
      const thrown = await (async () => new RigidBodyWorld())().catch((error) => error.code);
      const walked = instance.getSkeleton().worldPosition('root').z.toFixed(2);
      const [available, reason, engines] = [NativeBox3D.available(), NativeBox3D.unavailableReason(), NativeBox3D.engines()];
      console.log(JSON.stringify({ available, reason, engines, world: RigidBodyWorld.create(), ragdoll, thrown, walked }));`),
  ).toEqual({
    available: false,
    reason: mend,
    engines: [],
    world: null,
    ragdoll: null,
    thrown: 'PHYSICS_UNAVAILABLE',
    walked: '1.30',
  });
}

beforeAll(async () => {
  writeFileSync(mannequin, await mannequinBytes());
  const skipped = new Set(
    ['.git', 'node_modules', 'build', 'dist', 'out', 'bench', 'test', 'prebuilds'].map((name) => join(ROOT, name)),
  );
  cpSync(ROOT, source, { recursive: true, filter: (path) => !skipped.has(path) });
  succeed('git', ['init', '--quiet'], source);
  succeed('git', ['add', '.'], source);
  succeed(
    'git',
    [
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.invalid',
      '-c',
      'commit.gpgsign=false',
      'commit',
      '--quiet',
      '-m',
      'Copy',
    ],
    source,
  );
});

describe('the tarball', () => {
  let tarball;
  beforeAll(() => {
    symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'));
    succeed('npm', ['pack', '--pack-destination', folder], source);
    tarball = join(
      folder,
      readdirSync(folder).find((name) => name.endsWith('.tgz')),
    );
  }, INSTALL_TIMEOUT);

  test(
    'bakes from its prebuild with no compiler and scripts off, and has physics off once that is damaged or removed',
    () => {
      const user = installInto('packed', tarball, ['--ignore-scripts'], withoutBuildTools());
      expectToBake(user);
      expectMatchersToWork(user.project, environment);
      const prebuilds = join(user.installed, 'prebuilds');
      const [binary] = readdirSync(prebuilds, { recursive: true }).filter((name) => name.endsWith('.node'));
      writeFileSync(join(prebuilds, binary), 'not a binary');
      expectPhysicsOff(user);
      rmSync(prebuilds, { recursive: true });
      expectPhysicsOff(user);
    },
    INSTALL_TIMEOUT,
  );

  test(
    'with no prebuild and no CMake, still installs, and type-checks for a strict user',
    () => {
      succeed('tar', ['-xzf', tarball], folder);
      rmSync(join(folder, 'package', 'prebuilds'), { recursive: true });
      succeed('tar', ['-czf', 'bare.tar.gz', 'package'], folder);
      const user = installInto('bare', join(folder, 'bare.tar.gz'), [], withoutBuildTools());
      expectPhysicsOff(user);

      writeFileSync(
        join(user.project, 'use.ts'),
        "import { RigidBodyWorld } from 'tumblebone';\nimport { matchers } from 'tumblebone/testing';\nmatchers.toHold({ world: RigidBodyWorld.create() }, 'world.resting');\n",
      );
      const checked = runProgram(
        join(ROOT, 'node_modules/.bin/tsc'),
        ['--strict', '--noEmit', '--module', 'node16', '--lib', 'esnext,dom', 'use.ts'],
        { cwd: user.project },
      );
      expect(checked).toMatchObject({ status: 0, stdout: '' });
    },
    INSTALL_TIMEOUT,
  );
});

test(
  'a git URL builds the addon and bakes',
  () => {
    const user = installInto('from-git', `git+file://${source}`, [], environment);
    expect(existsSync(join(user.installed, 'build', 'Release', 'tumblebone.node'))).toBe(true);
    expectToBake(user);
  },
  INSTALL_TIMEOUT,
);
