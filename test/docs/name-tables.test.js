// The tables that map the manuals' names to ours are held against the type declarations.
const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { ROOT } = require('../support/environment');

const DIST = join(ROOT, 'dist/types');
const DECLARATION = /^(?:export )?(?:declare )?(?:abstract )?(?:class|interface|const|type) (\w+)(.*)((?:\n[ }].*)*)/gm;
const MEMBER = /^ +(?:(?:static|readonly|abstract|get) )*(\w+)\??(?:[(:<]| =)/gm;

const found = (text, pattern) => Array.from(text.matchAll(pattern), ([, name]) => name);
const spansOf = (text) => found(text, /`([^`]+)`/g);

const sources = ['src', 'binding']
  .flatMap((folder) => readdirSync(join(DIST, folder), { recursive: true }).map((name) => join(DIST, folder, name)))
  .filter((path) => path.endsWith('.d.ts'))
  .map((path) => ({ path, text: readFileSync(path, 'utf8') }));
// The compiler puts the strings of an inferred type in double quotes.
const everything = sources.map(({ text }) => text.replaceAll('"', "'")).join('\n');
const declarations = Array.from(everything.matchAll(DECLARATION), ([, name, head, body]) => ({ name, head, body }));
const anyMember = new Set(found(everything, MEMBER));
const exported = new Set(
  sources.filter(({ path }) => path.endsWith('index.d.ts')).flatMap(({ text }) => found(text, /(\w+)(?=,| })/g)),
);

/** With those that it inherits, and its builder's. */
function membersOf(owner) {
  return declarations
    .filter(({ name }) => name === owner || name === `${owner}Builder`)
    .flatMap(({ head, body }) => [...found(body, MEMBER), ...found(head, /extends (\w+)/g).flatMap(membersOf)]);
}

/** A bare name may belong to one of the section's classes, or to any that the cell names. */
function unknownNames(cell, sectionOwners) {
  const spans = spansOf(cell).map((span) => span.replace(/^new /, ''));
  const owners = [...sectionOwners, ...spans.flatMap((span) => span.match(/^[A-Z]\w+/) ?? [])];
  const nearby = new Set(owners.flatMap(membersOf));
  return spans.flatMap((span) => {
    const strings = found(span, /^'(.+)'$/g).filter((text) => !everything.includes(`'${text}'`));
    const keys = found(span, /{(.*?)}/g).flatMap((keys) => found(keys, /(?:^|,) (\w+)/g));
    const chain = span.replace(/\((?:[^()]|\([^()]*\))*\)|{.*}|'.*'|^null$/g, '').split('.');
    const isKnown = (name, place) => {
      const previous = chain[place - 1] ?? '';
      if (exported.has(previous)) return membersOf(previous).includes(name);
      if (/^[A-Z]/.test(previous)) return anyMember.has(name);
      const isVariable = place === 0 && chain.length > 1 && !/^[A-Z]/.test(name);
      return isVariable || name === '' || nearby.has(name) || exported.has(name);
    };
    return [...strings, ...keys.filter((key) => !anyMember.has(key)), ...chain.filter((...link) => !isKnown(...link))];
  });
}

const page = readFileSync(join(ROOT, 'docs/api.md'), 'utf8');
const tables = page
  .slice(page.indexOf('## Coming from'))
  .split(/^#+ /m)
  .map((section) => ({
    title: section.split('\n')[0],
    owners: spansOf(section.match(/Members of .*/)?.[0] ?? ''),
    cells: found(section, /^\|.*\| (.*) \|$/gm),
  }))
  .filter(({ cells }) => cells.length > 0);

test.each(tables)('each name of ours under "$title" exists', ({ owners, cells }) => {
  expect(owners.filter((owner) => !exported.has(owner))).toEqual([]);
  expect(cells.flatMap((cell) => unknownNames(cell, owners))).toEqual([]);
});

test("a wrong class, method, option or string is noticed, and so is another class's method", () => {
  const cell = "`Vehicel`, `Vehicle.jump`, `drive`, `jump()`, `configure({ grip, gripp: 1 })`, `'topp'`";
  expect(unknownNames(cell, [])).toEqual(['Vehicel', 'jump', 'jump', 'gripp', 'topp']);
});
