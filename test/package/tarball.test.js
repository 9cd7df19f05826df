/** One tarball, installed once, with no compiler and with scripts off. The last tests damage it. */
const { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } = require('node:fs');
const { delimiter, join } = require('node:path');
const { OTHER_NODE, ROOT, scratchFolder } = require('../support/environment');
const installs = require('../support/installs');
const { mannequinBytes } = require('../support/mannequins');
const { expectMatchersToWork } = require('../support/matcher-project');
const { runProgram } = require('../support/programs');
const { writeFile } = require('../support/scenarios');

const { INSTALL_TIMEOUT, USER_ENVIRONMENT, copyCheckout, expectToBake, filesIn, installInto, succeed } = installs;
const folder = scratchFolder();
const mannequin = join(folder, 'mannequin.glb');
const tool = (name) => join(ROOT, 'node_modules/.bin', name);
let user;

/** An environment whose PATH has Node and npm, but no CMake and no compiler. */
function withoutBuildTools() {
  const bin = join(folder, 'bin');
  mkdirSync(bin, { recursive: true });
  for (const name of ['node', 'npm', 'sh', 'env']) {
    const found = USER_ENVIRONMENT.PATH.split(delimiter)
      .map((entry) => join(entry, name))
      .find(existsSync);
    if (!existsSync(join(bin, name))) symlinkSync(found, join(bin, name));
  }
  return { ...USER_ENVIRONMENT, PATH: bin };
}

/** The headers must lie where they do in the checkout, for a compiler cache to hit. cmake-js finds them from itself. */
function lendDependencies(source) {
  mkdirSync(join(source, 'node_modules'));
  for (const name of readdirSync(join(ROOT, 'node_modules'))) {
    const [from, to] = [ROOT, source].map((root) => join(root, 'node_modules', name));
    if (['cmake-js', 'node-addon-api', 'node-api-headers'].includes(name)) cpSync(from, to, { recursive: true });
    else symlinkSync(from, to);
  }
}

/** As `npm pack` does, but for compiling the TypeScript again, which the test of a git URL shows. */
function pack(source) {
  copyCheckout(source, 'dist');
  lendDependencies(source);
  succeed('npm', ['run', 'prepack'], source);
  return join(source, succeed('npm', ['pack', '--ignore-scripts', '--silent'], source).trim());
}

const evaluate = (type, program, node = process.execPath) =>
  JSON.parse(succeed(node, [`--input-type=${type}`, '-e', program], user.project));

const DOOR = join(ROOT, 'examples/scenarios/door.scenario.json');

function expectPhysicsOff({ cli, project }) {
  const mend = expect.stringMatching(/addon (has not been built|does not load).*CMake.*npm rebuild/);
  expect(cli('bake', mannequin, '-o', 'none.glb')).toMatchObject({ status: 3, stderr: mend });
  expect(existsSync(join(project, 'none.glb'))).toBe(false);
  expect(cli('check', DOOR)).toMatchObject({ status: 3, stderr: mend });
  expect(cli('doctor')).toMatchObject({ status: 3, stdout: mend });
  expect(cli('inspect', mannequin)).toMatchObject({ status: 0, stdout: expect.stringContaining('left lower_leg') });
  expect(
    evaluate(
      'module',
      `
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
      console.log(JSON.stringify({ available, reason, engines, world: RigidBodyWorld.create(), ragdoll, thrown, walked }));`,
    ),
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
  writeFile(folder, 'mannequin.glb', Buffer.from(await mannequinBytes()));
  user = installInto(join(folder, 'project'), pack(join(folder, 'source')), ['--ignore-scripts'], withoutBuildTools());
}, INSTALL_TIMEOUT);

test('it holds what runs, what builds the addon and the manual, and nothing else', () => {
  const kinds = [
    /^(package\.json|README\.md|LICENSE|CMakeLists\.txt)$/,
    /^dist\/(lib\/.*\.js|types\/.*\.d\.ts|page\/(viewer\.js|three\.LICENSE))$/,
    /^prebuilds\/\w+-\w+\/tumblebone\.\w+\.node$/,
    /^(box3d|cpp)\/.*\.(c|cpp|h)$/,
    /^scripts\/(install|build-addon)\.mjs$/,
    /^schemas\/[\w-]+\.schema\.json$/,
    /^docs\/.*\.md$/,
  ];
  const files = filesIn(user.installed);
  expect(files.filter((file) => !kinds.some((kind) => kind.test(file)))).toEqual([]);
  expect(kinds.filter((kind) => !files.some((file) => kind.test(file)))).toEqual([]);
});

test('its dependencies are those that it loads or builds with, and the manual gives the reason for each', () => {
  const { dependencies, peerDependencies } = require(join(user.installed, 'package.json'));
  const declared = Object.keys({ ...dependencies, ...peerDependencies }).sort();
  const lib = join(user.installed, 'dist/lib');
  const code = filesIn(lib).map((file) => readFileSync(join(lib, file), 'utf8'));
  const loaded = [...code.join().matchAll(/\brequire\("(?!node:|\.)(@[\w-]+\/[\w-]+|[\w-]+)/g)].map(([, name]) => name);
  expect([...new Set([...loaded, 'cmake-js', 'node-addon-api'])].sort()).toEqual(declared);
  const manual = readFileSync(join(ROOT, 'docs/installing.md'), 'utf8');
  expect(declared.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

describe('a strict TypeScript project checks its declarations too', () => {
  const USE = `
    import { GenericRigidBody, loadModel, type RigidBodyWorld as FromRoot } from 'tumblebone';
    import { RigidBodyWorld } from 'tumblebone/physics';
    import { matchers } from 'tumblebone/testing';
    const world: FromRoot = new RigidBodyWorld();
    world.add(GenericRigidBody.sphere(1));
    matchers.toHold({ world }, 'world.resting');
    // @ts-expect-error
    loadModel(5);`;
  const withNodeTypes = `--lib es2022 --types node --typeRoots ${join(ROOT, 'node_modules/@types')}`;

  test.each([
    ['node16', `--module node16 ${withNodeTypes} use.cts use.mts`],
    ['bundler', '--module preserve --moduleResolution bundler --target es2022 --verbatimModuleSyntax use.mts'],
  ])('with %s resolution', (_, flags) => {
    for (const name of ['use.cts', 'use.mts']) writeFile(user.project, name, USE);
    const args = ['--strict', '--noEmit', '--skipDefaultLibCheck', ...flags.split(' ')];
    expect(runProgram(tool('tsc'), args, { cwd: user.project })).toMatchObject({ status: 0, stdout: '' });
  });
});

const DROP = `
  const world = new RigidBodyWorld();
  const ball = GenericRigidBody.sphere(0.5).at(0, 2, 0);
  world.addGroundPlane();
  world.add(ball);
  world.stepTicks(240);
  console.log(ball.position().y);`;

function describeUse(title, node) {
  (node ? describe : describe.skip)(title, () => {
    test.each([
      ['commonjs', "const { GenericRigidBody, RigidBodyWorld } = require('tumblebone');"],
      ['module', "import { GenericRigidBody } from 'tumblebone'; import { RigidBodyWorld } from 'tumblebone/physics';"],
    ])('a %s program drops a ball', (type, head) => {
      expect(evaluate(type, head + DROP, node)).toBeCloseTo(0.5, 2);
    });

    test('jest and vitest, with no settings, use the matchers and pass typed arrays both ways', () => {
      expectMatchersToWork(user.project, USER_ENVIRONMENT, node);
    });

    test('the command bakes, and writes a page that holds its viewer', () => {
      const cli = (...args) => runProgram(node, [join(user.installed, 'dist/lib/cli.js'), ...args], { env: {} });
      expectToBake({ ...user, cli }, mannequin);
      const page = join(folder, `${title}.html`);
      expect(cli('preview', mannequin, '-o', page)).toMatchObject({ status: 0, stderr: '' });
      expect(readFileSync(page, 'utf8')).toMatch(/three\.js authors.*data:text\/javascript/s);
    });
  });
}

describeUse('on this Node', process.execPath);
describeUse('on another Node', OTHER_NODE);

test("the release workflow's smoke test passes, and fails on another hash", () => {
  cpSync(join(ROOT, 'scripts/smoke-test.mjs'), join(user.project, 'smoke-test.mjs'));
  const run = (...args) => runProgram(process.execPath, ['smoke-test.mjs', ...args], { cwd: user.project });
  expect(run()).toMatchObject({ status: 0, stdout: expect.stringMatching(/^[\da-f]{16}\n$/) });
  expect(run('0')).toMatchObject({ status: 1, stderr: expect.stringContaining('AssertionError') });
});

describe('a bundled server', () => {
  const env = { ...USER_ENVIRONMENT, PATH: `${join(ROOT, 'node_modules/.bin')}${delimiter}${USER_ENVIRONMENT.PATH}` };
  const head = "import { GenericRigidBody } from 'tumblebone';\nimport { RigidBodyWorld } from 'tumblebone/physics';";
  beforeAll(() => writeFile(user.project, 'server.mjs', head + DROP));

  test("runs from another folder, by the manual's recipe", () => {
    const [, recipe] = /## Bundling.*?```sh.*?\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/installing.md'), 'utf8'));
    succeed('sh', ['-ec', recipe.replaceAll('npx ', '')], user.project, env);
    succeed('mv', [join(user.project, 'deploy'), folder]);
    expect(Number(succeed(process.execPath, ['deploy/server.mjs'], folder))).toBeCloseTo(0.5, 2);
  });

  test('says what is wrong if the package was bundled into it', () => {
    succeed('rolldown', ['server.mjs', '--platform=node', '--format=cjs', '--dir=whole'], user.project, env);
    expect(runProgram(process.execPath, ['whole/server.js'], { cwd: user.project })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/was bundled.*external/),
    });
  });
});

test('asked to link Box3D from a folder that has none, it fails and keeps its prebuild', () => {
  const env = { ...USER_ENVIRONMENT, BOX3D_ROOT: 'nowhere' };
  const { status, stderr } = runProgram('npm', ['rebuild', 'tumblebone'], { cwd: user.project, env });
  expect(status).toBe(1);
  expect(stderr.replace(/npm error|\s/g, '')).toContain(`${join(user.project, 'nowhere')},butnoBox3Disinstalledthere`);
  expect(user.cli('doctor').status).toBe(0);
});

test('physics is off, and the rest works, once the prebuild is damaged', () => {
  const prebuilds = join(user.installed, 'prebuilds');
  writeFile(prebuilds, filesIn(prebuilds)[0], 'not a binary');
  expectPhysicsOff(user);
});

test('with no prebuild and no CMake its install script still succeeds, and physics is off', () => {
  rmSync(join(user.installed, 'prebuilds'), { recursive: true });
  const args = ['rebuild', 'tumblebone', '--foreground-scripts'];
  expect(runProgram('npm', args, { cwd: user.project, env: withoutBuildTools() })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('the native addon was not built'),
  });
  expectPhysicsOff(user);
});
