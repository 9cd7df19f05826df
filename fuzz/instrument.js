/** Rewrites the compiled product so that it counts the branches that it takes. */
const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');

/** @typedef {{ type: string, start: number, end: number, [child: string]: unknown }} Node */

const COMPILED = join(__dirname, '..', 'dist', 'src');

/** The children that run only sometimes, by the type of their parent. @type {Record<string, string[]>} */
const BRANCHES = {
  ArrowFunctionExpression: ['body'],
  CatchClause: ['body'],
  ConditionalExpression: ['consequent', 'alternate'],
  ForOfStatement: ['body'],
  ForStatement: ['body'],
  FunctionDeclaration: ['body'],
  FunctionExpression: ['body'],
  IfStatement: ['consequent', 'alternate'],
  LogicalExpression: ['right'],
  WhileStatement: ['body'],
};

let counters = 0;

/** @type {(node: Node) => [string, string]} */
function wrapping({ type }) {
  const count = `branchHits[${counters++}]++`;
  return type.endsWith('Statement') ? [`{${count};`, '}'] : [`(${count},`, ')'];
}

/** It adds no lines, so stack traces still fit the file. @type {(source: string, root: unknown) => string} */
function instrument(source, root) {
  /** @type {[number, string][]} */
  const insertions = [];
  /** @type {(value: unknown, isBranch: boolean) => void} */
  const visit = (value, isBranch) => {
    if (typeof value !== 'object' || value === null) return;
    const node = /** @type {Node} */ (value);
    const [before, after] = isBranch ? wrapping(node) : [];
    if (before) insertions.push([node.start, before]);
    for (const key in node) visit(node[key], BRANCHES[node.type]?.includes(key) ?? false);
    if (after) insertions.push([node.end, after]);
  };
  visit(root, false);
  insertions.sort(([a], [b]) => a - b);
  const pieces = insertions.map(([at, text], i) => source.slice(insertions[i - 1]?.[0] ?? 0, at) + text);
  return pieces.join('') + source.slice(insertions.at(-1)?.[0] ?? 0);
}

/** @type {(folder?: string, wanted?: RegExp) => Promise<import('./coverage').Instrumented>} */
async function instrumentProduct(folder = COMPILED, wanted = /\.js$/) {
  const { parseAst } = await import('rolldown/parseAst');
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => wanted.test(name));
  const entries = names.map((name) => {
    const source = readFileSync(join(folder, name), 'utf8');
    return [join(folder, name), instrument(source, parseAst(source))];
  });
  return { counters, sources: Object.fromEntries(entries) };
}

module.exports = { instrumentProduct };
