const { existsSync, mkdtempSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');

const ROOT = join(__dirname, '..', '..');
const SHARED = join(ROOT, '..', 'shared');
const hasShared = existsSync(join(SHARED, 'data'));
/** The program of a newer Node, on which the installed package is tried as well. */
const OTHER_NODE = process.env.TUMBLEBONE_OTHER_NODE;

const sharedFile = (...parts) => join(SHARED, 'data', ...parts);

/** Call it while tests are being declared. The folder goes when they have run. */
function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'tumblebone-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

const describeWithShared = (...args) => (hasShared ? describe : describe.skip)(...args);

module.exports = { ROOT, SHARED, OTHER_NODE, hasShared, sharedFile, scratchFolder, describeWithShared };
