// Reads what the entry points export, and every declaration that those refer to, from the shipped .d.ts files.
import { readFileSync } from 'node:fs';
import { relative, sep } from 'node:path';
import ts from 'typescript';
import { makeOutliner } from './outline.mjs';

/**
 * @typedef {object} Item
 * @property {string} name
 * @property {string} room
 * @property {string[]} entries The entry points that export it; none if it is only referred to.
 * @property {boolean} isTypeOnly A class that is exported as a type, and so cannot be constructed or tested for.
 * @property {import('./outline.mjs').Outline[]} outlines One for each overload or merged declaration.
 */

/** @param {ts.Node} node */
const fileOf = (node) => relative('dist/types', node.getSourceFile().fileName).replaceAll(sep, '/');

/** Rooms that have no page of their own, and the page that takes them. */
const PAGE_OF = new Map([
  ['binding', 'physics'],
  ['check', 'testing'],
]);

/** @param {ts.Node} node */
function roomOf(node) {
  const [room] = fileOf(node)
    .replace(/^src\//, '')
    .split('/');
  return PAGE_OF.get(room) ?? room;
}

/** @returns {[string, string][]} The name and the declaration file of each entry point. */
function entryPoints() {
  const { name, exports } = JSON.parse(readFileSync('package.json', 'utf8'));
  return Object.entries(exports).flatMap(([path, { types }]) => (types ? [[name + path.slice(1), types]] : []));
}

/** @returns {{ items: Item[], leaks: string[] }} */
export function readSurface() {
  const entries = entryPoints();
  const program = ts.createProgram(
    entries.map(([, file]) => file),
    { strict: true, module: ts.ModuleKind.Node16, lib: ['lib.es2023.d.ts', 'lib.esnext.disposable.d.ts'] },
  );
  const checker = program.getTypeChecker();
  /** @param {ts.Symbol} symbol */
  const resolve = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);

  /** @type {Map<ts.Symbol, Pick<Item, 'name' | 'entries' | 'isTypeOnly'>>} */
  const found = new Map();
  for (const [entry, file] of entries) {
    const source = program.getSourceFile(file);
    const module = source && checker.getSymbolAtLocation(source);
    if (module === undefined) throw new Error(`${file} is missing. Run \`npm run compile\`.`);
    for (const exported of checker.getExportsOfModule(module)) {
      const symbol = resolve(exported);
      const isTypeOnly =
        (symbol.flags & ts.SymbolFlags.Value) !== 0 &&
        (exported.declarations ?? []).some(ts.isTypeOnlyImportOrExportDeclaration);
      found.set(symbol, { name: exported.name, entries: [...(found.get(symbol)?.entries ?? []), entry], isTypeOnly });
    }
  }

  /** @type {string[]} */
  const leaks = [];
  /** Notes what an identifier refers to, and gives the name that users know it by. @param {ts.Identifier} identifier */
  function refer(identifier) {
    const local = checker.getSymbolAtLocation(identifier);
    const symbol = local && resolve(local);
    const declaration = symbol?.declarations?.[0];
    if (symbol === undefined || declaration === undefined) return identifier.text;
    const statement = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
    if (!ts.isSourceFile(statement.parent) || fileOf(declaration).startsWith('..')) return identifier.text;
    if (!found.has(symbol)) {
      found.set(symbol, { name: symbol.name, entries: [], isTypeOnly: false });
      // A type that its own file keeps to itself is a mere abbreviation.
      const isShared = ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Export;
      if (symbol.flags & ts.SymbolFlags.Type && isShared) leaks.push(`${symbol.name} (${fileOf(declaration)})`);
    }
    return found.get(symbol)?.name ?? identifier.text;
  }

  const outline = makeOutliner(checker, refer);
  /** @type {Item[]} */
  const items = [];
  for (const [{ declarations = [] }, known] of found) {
    items.push({ ...known, room: roomOf(declarations[0]), outlines: declarations.map(outline) });
  }
  return { items: items.sort((a, b) => a.name.localeCompare(b.name, 'en') || a.room.localeCompare(b.room)), leaks };
}
