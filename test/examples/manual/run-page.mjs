/**
 * Runs a page's blocks in order, as one module that has the page's line numbers.
 *
 * A sample with imports must stand alone. One without carries on from those before it, and may also use the package's
 * exports and what reader.mjs supplies. A comment such as `// true`, `// 'name'` or `// about 0.5` after an expression is
 * checked, and its line must be reached. commands.mjs says what becomes of shell commands.
 */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as tumblebone from 'tumblebone';
import { fileNameOf, loadFile, loadScenarioPart } from './files.mjs';
import { readersThings } from './reader.mjs';
import { runSession, runShell } from './shell.mjs';

const require = createRequire(import.meta.url);
const IMPORT = /^import (\{[^}]*\}) from ('[^']+');/gm;
const STANDS_ALONE = /^import |\brequire\(/m;
const STATED =
  /^( *)(?:console\.log\((.+)\)|(?!const |let )(\S.*)); +\/\/ (about )?(-?[\d.]+|true|false|null|'\w+')$/gm;

const isSample = ({ language, text }) => ['js', 'ts'].includes(language) && fileNameOf(text) === undefined;

const lineOf = (error) => Number(/\/page\.mjs:(\d+)/.exec(error.stack)?.[1] ?? 0);

function compare(actual, expected, isRounded) {
  const digits = String(expected).split('.')[1]?.length ?? 0;
  assert.equal(isRounded ? Number(actual.toFixed(digits)) : actual, expected);
}

function scriptOf({ language, text }) {
  const options = { compilerOptions: { target: 'esnext', module: 'esnext' } };
  return (language === 'ts' ? require('typescript').transpileModule(text, options).outputText : text)
    .replace(IMPORT, (_, names, from) => `const ${names.replaceAll(' as ', ': ')} = await import(${from});`)
    .replace(
      STATED,
      (_, indent, logged, bare, about, value) => `${indent}$stated(${logged ?? bare}, ${value}, ${!!about});`,
    );
}

function moduleOf(blocks) {
  let [source, depth] = ['export default async ($enter, $stated, require) => {', 0];
  for (const [index, block] of blocks.entries()) {
    source += '\n'.repeat(Math.max(0, block.line - 1 - source.split('\n').length));
    if (isSample(block) && STANDS_ALONE.test(block.text)) [source, depth] = [source + '}'.repeat(depth), 0];
    source += `await $enter(${index});`;
    if (isSample(block)) [source, depth] = [`${source}{\n${scriptOf(block)}\n`, depth + 1];
  }
  return `${source}${'}'.repeat(depth)}};`;
}

function runOther({ language, text }, before, after) {
  if (language === '' || language === 'text') return;
  if (language === 'sh') return runShell(text);
  if (language === 'console') return runSession(text);
  if (language === 'yaml' && fileNameOf(text) === undefined)
    return loadScenarioPart(
      text,
      before.map((block) => fileNameOf(block.text)).findLast((name) => name?.endsWith('.yaml')),
    );
  return loadFile(text, after[0]?.text.includes(`\nFAILED ${fileNameOf(text)}`) ?? false);
}

/** In the working folder. Gives the first failure, in a list, since later blocks may depend on that one. */
export async function runPage({ path, blocks: all }) {
  const blocks = all.filter(({ excuse }) => excuse === undefined);
  let [line, supplied] = [0, {}];
  const supply = (things) => {
    for (const name of Object.keys(supplied)) delete globalThis[name];
    Object.assign(globalThis, things);
    supplied = things;
  };
  let things;
  async function enter(index) {
    const block = blocks[index];
    line = block.line;
    if (!isSample(block)) return runOther(block, blocks.slice(0, index), blocks.slice(index + 1));
    things ??= await readersThings();
    supply(STANDS_ALONE.test(block.text) ? {} : { ...tumblebone, ...things });
  }

  const { emitWarning } = process;
  process.emitWarning = assert.fail;
  try {
    const source = moduleOf(blocks);
    const unreached = new Set(
      source.split('\n').flatMap((text, index) => (text.includes('$stated(') ? index + 1 : [])),
    );
    const stated = (...claim) => {
      unreached.delete(lineOf(new Error()));
      compare(...claim);
    };
    writeFileSync('page.mjs', source);
    const run = (await import(pathToFileURL(resolve('page.mjs')))).default;
    await run(enter, stated, createRequire(resolve('page.mjs')));
    return Array.from(unreached, (each) => `${path}:${each}: this line states a value, and never ran`);
  } catch (error) {
    return [`${path}:${Math.max(line, lineOf(error))}: ${error.message}`];
  } finally {
    process.emitWarning = emitWarning;
    supply({});
  }
}
