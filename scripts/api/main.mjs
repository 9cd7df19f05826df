// Writes the report of the public API and the reference, from dist/. With --check, fails if either is stale.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { writeReference } from './reference.mjs';
import { writeReport } from './report.mjs';
import { readSurface } from './surface.mjs';

const REPORT = 'test/package/api-report.txt';
const REFERENCE = 'docs/reference';

const { items, leaks } = readSurface();
const wanted = new Map([[REPORT, await writeReport(items)]]);
for (const [file, text] of writeReference(items)) wanted.set(`${REFERENCE}/${file}`, text);

mkdirSync(REFERENCE, { recursive: true });
const present = readdirSync(REFERENCE).map((file) => `${REFERENCE}/${file}`);
const stale = [...new Set([...wanted.keys(), ...present])].filter(
  (file) => !existsSync(file) || readFileSync(file, 'utf8') !== wanted.get(file),
);

const faults = leaks.map(
  (leak) => `${leak} is part of the API, but not exported. Export it, or mark its user @internal.`,
);
for (const file of stale) {
  const text = wanted.get(file);
  if (process.argv.includes('--check')) faults.push(`${file} is stale. Run \`npm run api\`, and review the change.`);
  else if (text === undefined) rmSync(file);
  else writeFileSync(file, text);
}
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
