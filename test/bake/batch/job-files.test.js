const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const fc = require('fast-check');
const { bakeJob } = require('tumblebone');
const { safeName } = require('../../../dist/src/bake/batch/find-models');
const { JOB_SCHEMA } = require('../../../dist/src/bake/batch/job');
const { divide } = require('../../../dist/src/bake/batch/lot');
const { ProgressMeter } = require('../../../dist/src/cli/progress');
const { ROOT } = require('../../support/environment');
const { projectForEachTest } = require('../../support/jobs');
const { tumblebone } = require('../../support/programs');

let project;
let bytes;
projectForEachTest(['a.glb'], (...made) => ([project, bytes] = made));

test.each(['examples/jobs/falls.json', 'test/fixtures/bake-job-1.json'])('%s bakes without a warning', (file) => {
  project.write('out/mannequin.glb', bytes);
  project.write(file, readFileSync(join(ROOT, file)));
  expect(
    tumblebone('bake', project.path(file), '-o', project.path('takes'), '--count', '2', '--engine', 'embedded'),
  ).toEqual({
    status: 0,
    stdout: expect.stringMatching(/^Baked 2 takes of 1 model .*manifest\.json\n$/),
    stderr: '',
  });
});

test('the published schema is the one that is read', () => {
  expect(require('tumblebone/schemas/bake-job.schema.json')).toEqual(JSON.parse(JSON.stringify(JOB_SCHEMA)));
});

test('a job may be typed loosely, and a misspelt key gets a suggestion', () => {
  project.write('cast/b [2].glb', bytes);
  project.write(
    'job.json',
    `\ufeff// falls\r\n{ models: ['cast\\\\b [2].glb', 'broken.glb',], count: "2", output: { rootmoton: 1 } }`,
  );
  const { status, stdout } = tumblebone(
    'bake',
    project.path('job.json'),
    '-o',
    project.path('out'),
    '--json',
    '--take',
    '1',
  );
  expect([status, JSON.parse(stdout)]).toMatchObject([
    1,
    {
      models: [{ name: 'b_2_', accepted: 1 }, { error: { code: 'FILE_ACCESS' } }],
      warnings: [expect.stringMatching(/did you mean "rootMotion"/), expect.stringMatching(/broken\.glb.*skipped/)],
    },
  ]);
});

test('a later entry refines a glob, and one with ! leaves files out', async () => {
  for (const name of ['b.glb', 'c.glb']) project.write(name, bytes);
  const { models } = await project.bake({ models: ['*.glb', '!c.*', { path: './a.glb', count: 2 }] });
  expect(models.map(({ name, accepted }) => [name, accepted])).toEqual([
    ['a', 2],
    ['b', 1],
  ]);
});

test.each([
  ['{"models": "a.glb",\n"count" 2}', /job\.json: it is not valid JSON at line 2/],
  ['[]', /must be an object/],
  [{ modles: 'a.glb' }, /no "models"/],
  [{ version: 2, takes: 1 }, /version is 2/],
  [{ models: [] }, /a list of 1 or more/],
  [{ models: '*.vrm' }, /no file matches/],
  [{ models: '' }, /no file matches/],
  [{ models: ['a.glb', '!a.glb'] }, /has no models/],
  [{ models: 'a.glb', count: 0 }, /count must be .* from 1 to 1000000/],
  [{ models: ['a.glb', { path: 'a.glb', name: 'b' }], count: 600_000 }, /1200000 takes in all, and the limit/],
  [{ models: Array(10_001).fill('a.glb') }, /limit is 10000/],
  [{ models: 'a.glb', _note: 'x'.repeat(2 ** 20) }, /limit of 1 MiB/],
  ['['.repeat(100), /nests deeper/],
  [{ models: { path: 'a.glb', height: '2 kg' } }, /height must be a number such as/],
  [{ models: 'a.glb', output: { clips: 'vmra' } }, /did you mean "vrma"/],
  [{ models: 'a.glb', output: { clips: 'vpd' } }, /only a pose/],
  [{ models: 'a.glb', output: { clips: 'vmd' } }, /a\.glb: A \.vmd is for a PMX/],
  [{ models: 'a.glb', blow: { parts: 'chets' } }, /a\.glb: .*chest/],
  [{ models: 'a.glb', sceneries: { type: 'mesh', file: 'gone.glb' } }, /gone\.glb: there is no such file/],
])('mistake %# is refused, and nothing is written', async (job, pattern) => {
  project.write('job.json', job);
  const baking = bakeJob(project.path('job.json'), project.path('out'), { onWarning: () => {} });
  await expect(baking).rejects.toMatchObject({ name: 'TumbleboneError', message: expect.stringMatching(pattern) });
  expect(existsSync(project.path('out'))).toBe(false);
});

test.each([
  { jobs: 0 },
  { job: 2 },
  { only: 3 },
  { only: { number: -1 } },
  { signal: {} },
  { onProgress: 1 },
  { seed: 0.5 },
])('the options %j are refused', (options) =>
  expect(project.bake({ models: 'a.glb' }, options)).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' }),
);

test.each([
  ['job.json', 'out', ['--clip', 'walk'], /--clip is for a model/],
  ['job.json', 'out', ['--take', 'last'], /--take must be/],
  ['job.json', 'out.glb', [], /must be a folder/],
  ['job.json', 'a.glb/out', [], /Cannot write .*not a folder/],
  ['a.glb', 'out.glb', ['--queue', 'redis://127.0.0.1:1'], /--queue needs a job file/],
])('bake %s -o %s %j exits 2', (input, output, flags, pattern) => {
  project.write('job.json', { models: 'a.glb' });
  const outcome = tumblebone('bake', project.path(input), '-o', project.path(output), ...flags);
  expect(outcome).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(pattern) });
});

test('any name becomes one short step of a path', () => {
  const property = fc.property(fc.string({ unit: 'binary', maxLength: 200 }), (name) => {
    expect(safeName(name)).toMatch(/^[^-./\\:=+@\s\0][^./\\:\s\0]*$/);
    expect(Buffer.byteLength(safeName(name))).toBeLessThanOrEqual(200);
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});

test('lots hold each take once, in files of distinct names, and few copies of a heavy model', () => {
  const sizes = [
    fc.integer({ min: 1, max: 1200 }),
    fc.integer({ min: 1, max: 300 }),
    fc.constantFrom(0, 1e6, 3e7, 1e9),
  ];
  const property = fc.property(...sizes, (count, takesPerFile, bytesPerFile) => {
    const numbers = Array.from({ length: count }, (_, i) => i);
    const lots = [...divide(numbers, { prefix: 'a', firstLabel: 0, takesPerFile, bytesPerFile })];
    expect(lots.flat().flatMap((group) => group.numbers)).toEqual(numbers);
    expect(new Set(lots.flat().map(({ stem }) => stem)).size).toBe(Math.ceil(count / takesPerFile));
    expect(lots.filter(({ length }) => length > 1 && length * bytesPerFile > 2 ** 26)).toEqual([]);
  });
  fc.assert(property, { seed: 7, numRuns: 50 });
});

test('the time left follows the pace of new takes, and not of those found done', () => {
  const meter = new ProgressMeter();
  expect(meter.line(0, 1000, 0, 'takes', 0)).toBe('[------------------------] 0 of 1000 takes');
  expect(meter.line(400, 1000, 0, 'takes', 50)).toBeNull();
  expect(meter.line(500, 1000, 100, 'takes', 10_050)).toBe('[############------------] 500 of 1000 takes, 50 s left');
  expect(meter.line(501, 1000, 101, 'takes', 1_818_050)).toMatch(/2 h 30 min left$/);
});
