// Makes the package's code count each way that its branches go, as it loads.
const { readFileSync } = require('node:fs');
const { parseAst } = require('rolldown/parseAst');

const CONDITION_OF = {
  IfStatement: 'test',
  ConditionalExpression: 'test',
  SwitchCase: 'test',
  ForStatement: 'test',
  WhileStatement: 'test',
  LogicalExpression: 'left',
};

function* nodesIn(value) {
  if (typeof value !== 'object' || value === null) return;
  if (typeof value.type === 'string') yield value;
  for (const child of Object.values(value)) yield* nodesIn(child);
}

function instrument(source, nextId) {
  const insertions = [];
  for (const node of nodesIn(parseAst(source))) {
    const condition = node[CONDITION_OF[node.type]];
    if (condition) insertions.push([condition.start, ` countBranch(${nextId()},(`], [condition.end, '))']);
    if (node.body?.type === 'BlockStatement') insertions.push([node.body.start + 1, `countBranch(${nextId()});`]);
  }
  insertions.sort(([a], [b]) => a - b);
  const pieces = insertions.map(([at, text], i) => source.slice(insertions[i - 1]?.[0] ?? 0, at) + text);
  return pieces.join('') + source.slice(insertions.at(-1)?.[0] ?? 0);
}

function countBranches(counters, isWanted) {
  let count = 0;
  globalThis.countBranch = (id, value) => {
    counters[(2 * id + (value ? 1 : 0)) % counters.length]++;
    return value;
  };
  const load = require.extensions['.js'];
  require.extensions['.js'] = (module, file) =>
    isWanted(file)
      ? module._compile(
          instrument(readFileSync(file, 'utf8'), () => count++),
          file,
        )
      : load(module, file);
}

module.exports = { countBranches };
