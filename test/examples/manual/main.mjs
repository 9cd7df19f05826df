// node test/examples/manual/main.mjs PAGE…: checks the pages' links, runs their samples, and prints the faults as JSON.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { brokenLinks } from './links.mjs';
import { readPage } from './page.mjs';
import { makeProject, projectFiles } from './project.mjs';
import { runPage } from './run-page.mjs';

/** Its blocks are declarations, which are generated from the code. */
const REFERENCE = 'docs/reference/';

// As for a reader who has linked nothing, at a terminal.
process.env.TUMBLEBONE_ENGINE = 'embedded';
delete process.env.GITHUB_ACTIONS;
console.log = () => {};

const [files, scratch] = [await projectFiles(), mkdtempSync(join(tmpdir(), 'tumblebone-'))];

function runSamples(page) {
  if (page.path.startsWith(REFERENCE) || page.blocks.length === 0) return [];
  const folder = mkdtempSync(join(scratch, 'page-'));
  makeProject(folder, files);
  process.chdir(folder);
  return runPage(page);
}

const report = {};
try {
  for (const page of process.argv.slice(2).map(readPage)) {
    const notRun = page.blocks.flatMap(({ excuse }) => excuse ?? []);
    report[page.path] = { faults: [...brokenLinks(page), ...(await runSamples(page))], notRun };
  }
} finally {
  process.chdir(tmpdir());
  rmSync(scratch, { recursive: true, force: true });
}
process.stdout.write(`${JSON.stringify(report, null, 2)}\n`);
