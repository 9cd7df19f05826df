// Imports point down this list, never up, and rooms on one line do not import each other.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

const LAYERS = [
  ['src/index.ts'],
  ['src/cli/', 'src/testing/'],
  ['src/check/'],
  ['src/bake/', 'src/preview/'],
  ['src/formats/'],
  ['src/runtime/'],
  ['src/ragdoll/', 'src/gameplay/'],
  ['src/physics/', 'src/ik/', 'src/animation/'],
  ['src/model/'],
  ['binding/'],
  ['src/base/'],
  ['cpp/'],
  ['box3d/official/', 'box3d/embedded/', 'box3d/common/'],
  ['box3d/core/'],
  ['box3d/engine.h'],
  ['box3d/api/'],
];

// These folders belong to the core's room: it calls them, and they build on it.
const CORE_ANNEX = /^box3d\/(geometry|query)\//;

// All that the N-API layer may see.
const C_INTERFACE = /^box3d\/(engine|common\/\w+)\.h$/;

const TYPESCRIPT_IMPORT = /(?:from|import|require)\s*\(?'(\.[^']*)'/g;
const C_INCLUDE = /#include "([^"]+)"/g;

/** @param {string} path */
function roomOf(path) {
  const room = LAYERS.flat().find((each) => `${path.replace(CORE_ANNEX, 'box3d/core/')}/`.startsWith(each));
  return { room, layer: LAYERS.findIndex((layer) => room !== undefined && layer.includes(room)) };
}

/** @param {string} file @param {string} text @returns {string[]} */
function importsOf(file, text) {
  const folder = posix.dirname(file);
  if (file.endsWith('.ts')) return [...text.matchAll(TYPESCRIPT_IMPORT)].map(([, path]) => posix.join(folder, path));
  const isSibling = (/** @type {string} */ path) => folder === 'cpp' && path !== 'engine.h' && !path.includes('/');
  return [...text.matchAll(C_INCLUDE)].map(([, path]) => posix.join(isSibling(path) ? folder : 'box3d', path));
}

/** @param {string} file @returns {string[]} */
function faultsOf(file) {
  const from = roomOf(file);
  if (from.room === undefined) return [`${file} is in no room; add its folder to scripts/check-imports.mjs`];
  return importsOf(file, readFileSync(file, 'utf8')).flatMap((path) => {
    const to = roomOf(path);
    const looksPastTheInterface = from.room === 'cpp/' && to.room !== 'cpp/' && !C_INTERFACE.test(path);
    const isAllowed = to.room === from.room || (to.layer > from.layer && !looksPastTheInterface);
    return isAllowed ? [] : [`${file} may not import ${path}`];
  });
}

const files = ['src', 'binding', 'cpp', 'box3d']
  .flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`.replaceAll('\\', '/')),
  )
  .filter((file) => /\.(ts|c|cpp|h)$/.test(file));
const faults = files.flatMap(faultsOf);
for (const fault of faults) console.error(fault);
console.log(`Checked the imports of ${files.length} files.`);
process.exitCode = faults.length > 0 ? 1 : 0;
