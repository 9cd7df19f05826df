const { existsSync, mkdirSync, readFileSync, symlinkSync } = require('node:fs');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { parse } = require('yaml');
const { CHROMIUM, launchChromium } = require('../support/chromium');
const { ROOT, scratchFolder } = require('../support/environment');
const { runProgram } = require('../support/programs');
const { drop, writeFile } = require('../support/scenarios');

const folder = scratchFolder();
const MARKUP = '</script><b id="x">a & "b", 100%:\n::error::\u0001';

function check(args, env) {
  const options = { cwd: folder, env: { ...process.env, GITHUB_ACTIONS: '', GITHUB_WORKSPACE: folder, ...env } };
  return runProgram(process.execPath, [join(ROOT, 'dist/lib/cli.js'), 'check', ...args], options);
}

beforeAll(() => {
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules', 'tumblebone'));
  mkdirSync(join(folder, 'empty'));
  writeFile(folder, 'checks/good.scenario.json', drop({ expect: [{ by: 1, that: 'ball.touching(ground)' }] }));
  writeFile(
    folder,
    'checks/deep/bad.scenario.json',
    drop({ name: MARKUP, expect: [{ name: MARKUP, always: 'ball.speed', below: 2 }] }),
  );
  writeFile(folder, 'typos/body.scenario.json', drop({ expect: [{ never: 'bal.resting' }] }));
  writeFile(folder, 'typos/key.scenario.yaml', 'duration: 1\nexpects: []');
  writeFile(folder, 'typos/nan.scenario.json', '{ "duration": NaN }');
});

test('the pictures of an earlier run are not taken for scenarios', () => {
  writeFile(folder, 'again/a.scenario.json', readFileSync(join(folder, 'checks/good.scenario.json')));
  for (const ending of ['json.svg', 'json.html', 'js.map'])
    writeFile(folder, `again/failures/a.scenario.${ending}`, '');
  expect(check(['again']).status).toBe(0);
});

test("a run that is killed does not leave an earlier run's report", () => {
  writeFile(folder, 'killed.xml', 'all is well');
  writeFile(folder, 'killer.scenario.mjs', "process.kill(process.ppid, 'SIGKILL'); process.exit();");
  check(['killer.scenario.mjs', '--junit', 'killed.xml']);
  expect(existsSync(join(folder, 'killed.xml'))).toBe(false);
});

test('a scenario of bodies loads neither the rigger nor mathjs', () => {
  const spy = writeFile(
    folder,
    'spy.js',
    "process.on('exit', () => console.error(Object.keys(require.cache).join()));",
  );
  const { stderr } = check(['checks/good.scenario.json'], { NODE_OPTIONS: `--require ${JSON.stringify(spy)}` });
  expect(stderr.match(/rooms.(?:physics|ragdoll|ik|gameplay)\.js|mathjs/g)).toEqual([
    expect.stringContaining('physics'),
  ]);
});

test('a pass exits 0', () => {
  const stdout = expect.stringMatching(/^ok +checks.good.scenario.json \(1 assertion\)\n1 passed, on embedded/);
  expect(check(['checks/*.json', 'checks/good.scenario.json', '--engine', 'embedded'])).toEqual({
    status: 0,
    stdout,
    stderr: '',
  });
});

test('a misspelt body, an unknown key and NaN exit 2, each with its place, and the rest still run', () => {
  const { status, stdout, stderr } = check(['typos', 'checks', '--junit', 'typos.xml']);
  expect(status).toBe(2);
  expect(stderr).toMatch(/body.scenario.json:\d+: expect\[0\]: there is no name "bal"; did you mean "ball"\?/);
  expect(stderr).toMatch(/key.scenario.yaml:2: there is no key "expects"; did you mean "expect"\?/);
  expect(stderr).toMatch(/nan.scenario.json:1: duration must be a number/);
  expect(stdout).toMatch(/1 passed, 1 failed, 3 broken/);
  expect(readFileSync(join(folder, 'typos.xml'), 'utf8')).toContain('tests="5" failures="1" errors="3"');
});

test.each([
  ['an empty glob', 'checks/*.yaml', /No file matches "checks\/\*.yaml"/],
  ['an empty folder', 'empty', /holds no scenario/],
  ['a misspelt file', 'checks/god.scenario.json', /did you mean "good.scenario.json"/],
])('%s exits 2 even beside a good scenario, and leaves no green report', (_, pattern, message) => {
  writeFile(folder, 'old.xml', '<testsuites errors="0"/>');
  const outcome = check(['checks/good.scenario.json', pattern, '--junit', 'old.xml']);
  expect(outcome).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(readFileSync(join(folder, 'old.xml'), 'utf8')).toContain('errors="1"');
});

describe("the example workflow's command, on a failure", () => {
  const picture = (ending) => join(folder, 'physics', `checks-deep-bad.scenario.json.${ending}`);
  let outcome;
  let line;
  beforeAll(() => {
    const { steps } = parse(readFileSync(join(ROOT, 'examples/github-workflow.yml'), 'utf8')).jobs.check;
    const command = steps.find(({ run }) => run?.includes('tumblebone')).run;
    outcome = check(command.split('tumblebone check ')[1].split(' '), { GITHUB_ACTIONS: 'true' });
    const lines = readFileSync(join(folder, 'checks/deep/bad.scenario.json'), 'utf8').split('\n');
    line = lines.findIndex((text) => text.includes('"expect"')) + 2;
  });

  test('exits 1 and explains itself', () => {
    expect(outcome).toMatchObject({ status: 1, stderr: '' });
    expect(outcome.stdout).toMatch(
      new RegExp(`bad.scenario.json:${line}: .* fails at tick 25 \\(0.2083 s\\), on ball`),
    );
    expect(outcome.stdout).toMatch(
      /expected: always: ball.speed is below 2 m\/s\n +actual: +ball.speed is 2.043\d* m\/s/,
    );
    expect(existsSync(join(folder, 'physics', 'checks-good.scenario.json.svg'))).toBe(false);
  });

  test('annotates the line, once', () => {
    const pattern = `^::error file=checks/deep/bad.scenario.json,line=${line},title=[^:,]*100%25%3A%0A[^:,]*::.*%0Aexpected`;
    expect(outcome.stdout.split('\n').filter((text) => text.trim().startsWith('::'))).toEqual([
      expect.stringMatching(pattern),
    ]);
  });

  (CHROMIUM ? test : test.skip)('writes XML that parses, and a replay that plays, with names as text', async () => {
    const browser = await launchChromium();
    try {
      const page = await browser.newPage();
      const complaints = [];
      page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
      page.on('pageerror', (error) => complaints.push(error.message));
      await page.goto(pathToFileURL(picture('html')).href);
      const pixels = () => page.evaluate(() => document.getElementById('view').toDataURL());
      expect(await page.textContent('#time')).toBe('tick 25, 0.208 s');
      expect(await page.textContent('h1')).toContain('</script><b id="x">');
      const atFailure = await pixels();
      await page.click('#play');
      await page.waitForFunction(() => document.getElementById('time').textContent.startsWith('tick 180'));
      expect(await pixels()).not.toBe(atFailure);
      expect(complaints).toEqual([]);

      const select = (file, selector) =>
        page.evaluate(
          ([xml, wanted]) =>
            [...new DOMParser().parseFromString(xml, 'text/xml').querySelectorAll(wanted)].map(
              (node) => node.textContent,
            ),
          [readFileSync(file, 'utf8'), `parsererror, ${selector}`],
        );
      expect(await select(join(folder, 'physics/junit.xml'), 'testcase > failure')).toEqual([
        expect.stringContaining('a & "b"'),
      ]);
      expect(await select(picture('svg'), 'text[font-weight]')).toEqual(['ball.speed (m/s)', 'ball.position (m)']);
    } finally {
      await browser.close();
    }
  });
});

describe('a module', () => {
  const moduleWith = (body) => `import { GenericRigidBody, RigidBodyWorld } from 'tumblebone';
export default {
  duration: 0.1,
  async build({ engine }) {
    const [world, ball] = [RigidBodyWorld.create({ engine }), GenericRigidBody.sphere(1)];
    world.add(ball);
    ${body};
    return { world, ball };
  },
  expect: [{ always: 'ball.speed', below: 9 }],
};`;
  const broken = (message, more) => ({ status: 'broken', error: { message: expect.stringMatching(message), ...more } });
  const CASES = [
    ['prints, and leaves a timer', "console.log('{'); setInterval(() => {}, 1000)", { status: 'passed' }],
    ['fails', 'ball.setLinearVelocity([10, 0, 0])', { status: 'failed', failures: [{ line: 10, tick: 1 }] }],
    ['throws', "throw new Error('no level')", broken(/it threw: no level/, { line: 7 })],
    ['exits with 0', 'process.exit(0)', broken(/ended \(status 0\) before the check was done/)],
    ['never finishes building', 'await new Promise(() => {})', broken(/never settles/)],
    ['leaves a rejection', "Promise.reject(new Error('late'))", broken(/it threw: late/)],
    ['never steps its world', 'return { world, ball, step() {} }', broken(/took 0 fixed steps/)],
    [
      "names another world's body",
      'return { world: RigidBodyWorld.create({ engine }), ball }',
      broken(/another world/),
    ],
    ['names nothing', 'return { world, ball: undefined }', broken(/"ball" must be a body/)],
  ];
  let scenarios;
  beforeAll(() => {
    const files = CASES.map(([, body], i) => writeFile(folder, `modules/${i}.scenario.mjs`, moduleWith(body)));
    const { status, stdout } = check([...files, '--json']);
    expect(status).toBe(2);
    ({ scenarios } = JSON.parse(stdout));
  });

  test.each(CASES.map(([name, , expected], i) => [name, i, expected]))('that %s', (_, i, expected) => {
    expect(scenarios[i]).toMatchObject(expected);
  });

  test('that never returns is stopped', () => {
    const file = writeFile(
      folder,
      'modules/loop.scenario.cjs',
      'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);',
    );
    expect(check([file, '--timeout', '300 ms'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('did not finish in 0.3 s'),
    });
  });
});
