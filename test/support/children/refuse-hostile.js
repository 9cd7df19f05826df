/** Opens each file that is named, and prints what came of it. The parent caps this process's heap. */
const { readFileSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { bakeJob, loadModel, loadProfile, loadStateMachines } = require('tumblebone');
const { checkFile } = require('../../../dist/src/check/check-file');
const { decodeBitmap } = require('../../../dist/src/preview/sheet/bitmap');
const { pmxFile } = require('../files/pmx-file');

function loadBeside(manifest, name, bytes) {
  writeFileSync(join(dirname(manifest), name), bytes);
  return loadModel(join(dirname(manifest), name));
}

const OPENERS = [
  [/\.profile\.json$/, async (path) => loadProfile(path, await loadModel(pmxFile()))],
  [/\.job\.json$/, (path) => bakeJob(path, join(dirname(path), 'out'))],
  [/\.machine\.json$/, (path) => loadStateMachines(path, { onWarning() {} })],
  [/\.scenario\./, async (path) => Promise.reject((await checkFile(path, {})).error)],
  [/\.gltf\.json$/, (path) => loadBeside(path, 'a.gltf', '{"asset":{"version":"2.0"},"nodes":[{}]}')],
  [/\.mmd\.json$/, (path) => loadBeside(path, 'a.pmx', pmxFile())],
  [/\.png$/, async (path) => decodeBitmap({ bytes: readFileSync(path) }, 64)],
  [/./, loadModel],
];

async function main() {
  for (const path of process.argv.slice(2)) {
    const [, open] = OPENERS.find(([ending]) => ending.test(path));
    const error = await open(path).then(
      () => null,
      (thrown) => thrown,
    );
    const peakMegabytes = process.resourceUsage().maxRSS / 1024;
    console.log(JSON.stringify({ code: error?.code, message: error?.message ?? 'it was accepted', peakMegabytes }));
  }
}

main();
