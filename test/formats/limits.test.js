const { execFileSync } = require('node:child_process');
const { join } = require('node:path');
const { scratchFolder } = require('../support/environment');
const { HOSTILE_FILES, REPETITIVE_FILES } = require('../support/files/hostile-files');
const { writeFile } = require('../support/scenarios');

const HEAP_MEGABYTES = 128;
/** Typed arrays and WebAssembly lie outside the heap. */
const RESIDENT_MEGABYTES = 400;
/** Only so that a hang ends. */
const PATIENCE_MILLISECONDS = 100_000;

const folder = scratchFolder();
let outcomes;

beforeAll(async () => {
  const paths = [];
  for (const [i, [, name, make]] of [...HOSTILE_FILES, ...REPETITIVE_FILES].entries())
    paths.push(writeFile(folder, `${i}/${name}`, await make()));
  const child = join(__dirname, '../support/children/refuse-hostile.js');
  const printed = execFileSync(process.execPath, [`--max-old-space-size=${HEAP_MEGABYTES}`, child, ...paths], {
    encoding: 'utf8',
    timeout: PATIENCE_MILLISECONDS,
  });
  outcomes = printed
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
});

test.each(HOSTILE_FILES.map(([what, name, , cause], i) => [name, what, cause, i]))(
  '%s with %s is refused in little memory',
  (_name, _what, cause, i) => {
    const { code, message, peakMegabytes } = outcomes[i];
    expect(message).toMatch(cause);
    expect(code).toMatch(/^(LIMIT_EXCEEDED|INVALID_FILE)$/);
    expect(peakMegabytes).toBeLessThan(RESIDENT_MEGABYTES);
  },
);

test.each(REPETITIVE_FILES.map(([what, name], i) => [name, what, HOSTILE_FILES.length + i]))(
  '%s with %s loads in little memory',
  (_name, _what, i) => {
    expect(outcomes[i].message).toBe('it was accepted');
    expect(outcomes[i].peakMegabytes).toBeLessThan(RESIDENT_MEGABYTES);
  },
);
