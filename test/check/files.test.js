const { join } = require('node:path');
const { BASELINE_SCHEMA, SCENARIO_SCHEMA } = require('../../dist/src/check/schemas');
const { ROOT, scratchFolder } = require('../support/environment');
const { checkFile, writeFile } = require('../support/scenarios');

const folder = scratchFolder();
const run = (name, contents) => checkFile(writeFile(folder, name, contents), { engine: 'embedded' });

const TEXTS = {
  json: `{ // A "comment" with {brackets}
  "duration": "0.1 s", /* and one
  of two lines */
  bodies: { "bäll": { "sphere": { "radius": "10 cm" }, }, },
  "expect": [
    { "at": 0.1, "that": "bäll.speed", "below": 9 },
    { "at": 0.1, "that": 'bäll.speed', "below": 0.5 },
  ],
}`,
  yaml: `# A comment
duration: 0.1 s
bodies:
  bäll: { sphere: { radius: 10 cm } }
expect:
  - &slow { at: 0.1, that: bäll.speed, below: 9 }
  - <<: *slow
    below: 0.5
`,
};

const SAVINGS = {
  'UTF-8': (text) => text,
  'a byte-order mark': (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'UTF-16 LE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16 BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};

describe.each(Object.entries(TEXTS))('%s', (ending, text) => {
  test.each(Object.entries(SAVINGS))('saved with %s gives the same failure, on the same line', async (_, save) => {
    expect(await run(`saved.scenario.${ending}`, save(text))).toMatchObject({
      assertions: 2,
      failures: [{ line: 7, tick: 12, subjects: ['bäll'], actual: 'bäll.speed is 0.98066 m/s' }],
    });
  });

  test('a fault is placed on its line', async () => {
    const { error } = await run(`fault.scenario.${ending}`, text.replace('radius', 'radios'));
    expect(error).toMatchObject({ line: 4, message: expect.stringMatching(/did you mean "radius"/) });
  });
});

test.each([
  ['json', '{ "expect": [],\n"e\\u0078pect": [] }', 2, /"expect" is repeated; it is also on line 1/],
  ['yaml', 'expect: []\nduration: 1\nexpect: []', 3, /"expect" is repeated/],
  ['yaml', 'duration: 1\n---\nexpect: []', 2, /several documents/],
  ['yaml', 'expect:\n  - always: ! ball.resting', 2, /write "not"/],
  ['yaml', 'expect:\n  - always: !ball.resting', 2, /write "not"/],
  ['yaml', 'expect: []\nduration:\u00a01', 2, /no-break space/],
  ['yaml', 'terrain:\n\u00a0\u00a0floor: { ground: 0 }', 2, /no-break space/],
  ['yaml', 'duration: .nan', 1, /duration must be a number/],
  ['yaml', 'duration: 1\nexpect:', 2, /expect has no value/],
  ['yaml', 'a: &a [*a]', 1, /nests deeper/],
  ['yaml', '- 1', null, /must be an object/],
  ['json', '{\n"duration" 1 }', 2, /not valid JSON/],
  ['json', ' \n', null, /empty/],
  ['json', '['.repeat(1e5), null, /nests deeper/],
  ['json', ' '.repeat(2 ** 20 + 1), null, /limit of 1 MiB/],
  ['ts', 'export default {}', null, /must end in/],
])('a broken %s file is refused (%#)', async (ending, text, line, message) => {
  expect((await run(`broken.scenario.${ending}`, text)).error).toMatchObject({
    line,
    message: expect.stringMatching(message),
  });
});

test('the stored sample of version 1 passes, against its stored baseline', async () => {
  const result = await checkFile(join(ROOT, 'test/fixtures/check-1.scenario.json'), { engine: 'embedded' });
  expect(result).toMatchObject({ status: 'passed', assertions: 3, runs: 2 });
});

test.each([
  ['scenario', SCENARIO_SCHEMA],
  ['baseline', BASELINE_SCHEMA],
])('the published schema of a %s is the one that the reader declares', (name, schema) => {
  expect(require(`tumblebone/schemas/${name}.schema.json`)).toEqual(JSON.parse(JSON.stringify(schema)));
});
