// Every sample in the manual runs, and every link leads somewhere. manual/run-page.mjs says how to write a sample.
const { readdirSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { ROOT, scratchFolder } = require('../support/environment');
const { runProgram } = require('../support/programs');

const MOST_BLOCKS_NOT_RUN = 1;

const markdownIn = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `${folder}/${name}`);
const PAGES = ['README.md', ...markdownIn('docs'), ...markdownIn('examples')];

const block = (language, text) => `\`\`\`${language}\n${text}\n\`\`\`\n`;
const FAULTY = [
  ['a missing file', '[a](nowhere.md)', /nowhere\.md leads nowhere/],
  ['a missing anchor', '# Here\n[a](#here) [b](#there)', /#there leads nowhere/],
  ['a wrong call', `# A\n\n${block('js', 'world.tick();\nworld.fly();')}`, /:5: world\.fly is not/],
  ['a missing import', block('js', "import { Quat } from 'tumblebone';\nnew Vec3();"), /Vec3 is not defined/],
  ['a wrong value', block('js', 'console.log(world.tick()); // 7'), /0 !== 7/],
  ['a wrong flag', block('sh', 'npx tumblebone doctor --all'), /unknown option '--all'/],
  ['a value that is never reached', block('js', 'if (world.closed()) {\n  world.tick(); // 7\n}'), /:3: .* never ran/],
  ['a wrong flag for a queue', block('sh', 'tumblebone worker --redis redis://farm'), /does not take/],
  ['an unknown command', block('sh', 'make falls'), /nothing runs "make falls"/],
  ['a missing example', block('sh', 'node dist/examples/gameplay/kite.js'), /Cannot find module/],
  ['a wrong benchmark', block('sh', 'npm run bench -- piel --rounds 5'), /piel/],
  ['a stale tarball', block('sh', 'npm install ../tumblebone-0.0.9.tgz'), /npm pack/],
  ['wrong output', block('console', '$ tumblebone doctor\nAll is well'), /All is well/],
  ['a misspelt key', block('jsonc', '// job.json\n{ "models": "knight.glb", "cuont": 1 }'), /cuont/],
  ['a file with no name', block('json', '{}'), /needs its name/],
];

const folder = scratchFolder();
const pathOf = (name) => join(folder, `${name}.md`);

let report;
beforeAll(() => {
  for (const [name, text] of FAULTY) writeFileSync(pathOf(name), text);
  const pages = [...PAGES, ...FAULTY.map(([name]) => pathOf(name))];
  const { status, stdout, stderr } = runProgram(process.execPath, [join(__dirname, 'manual/main.mjs'), ...pages]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  report = JSON.parse(stdout);
});

test.each(PAGES)('%s', (page) => {
  expect(report[page].faults).toEqual([]);
});

test('few blocks are excused', () => {
  expect(PAGES.flatMap((page) => report[page].notRun).length).toBeLessThanOrEqual(MOST_BLOCKS_NOT_RUN);
});

test.each(FAULTY)('%s would be caught', (name, _, fault) => {
  expect(report[pathOf(name)].faults).toEqual([expect.stringMatching(fault)]);
});
