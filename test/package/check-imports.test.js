const { mkdirSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { ROOT, scratchFolder } = require('../support/environment');
const { runProgram } = require('../support/programs');

const folder = scratchFolder();

test('the import check finds imports that point up or sideways, and no others', () => {
  const files = {
    'src/model/up.ts': "import { X } from '../runtime/x';",
    'src/physics/sideways.ts': "import type { X } from '../animation/x';",
    'src/bake/down.ts': "import { X } from '../base/x';\nimport { Y } from './y';",
    'binding/fine.ts': "import { X } from '../src/base/x';",
    'box3d/embedded/sideways.c': '#include "official/adapter.h"\n#include "core/array.h"',
    'cpp/deep.cpp': '#include "engine.h"\n#include "world.h"\n#include "embedded/world.h"',
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const { status, stderr } = runProgram(process.execPath, [join(ROOT, 'scripts/check-imports.mjs')], { cwd: folder });
  expect(status).toBe(1);
  expect(stderr.trim().split('\n').sort()).toEqual([
    'box3d/embedded/sideways.c may not import box3d/official/adapter.h',
    'cpp/deep.cpp may not import box3d/embedded/world.h',
    'src/model/up.ts may not import src/runtime/x',
    'src/physics/sideways.ts may not import src/animation/x',
  ]);
});
