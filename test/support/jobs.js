const { createHash } = require('node:crypto');
const { mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { bakeJob } = require('tumblebone');
const { scratchFolder } = require('./environment');
const { mannequinBytes } = require('./mannequins');

/** Every file under a folder, hidden ones too, with its hash. */
function treeOf(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  const hashOf = (path) =>
    createHash('sha256')
      .update(readFileSync(join(folder, path)))
      .digest('hex');
  return Object.fromEntries(files.sort().map((path) => [path, hashOf(path)]));
}

/** A folder of inputs, with its output in `out`. */
class Project {
  warnings = [];

  constructor(parent, files) {
    this.folder = mkdtempSync(join(parent, 'project-'));
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  path(name) {
    return join(this.folder, name);
  }

  write(name, content) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(
      this.path(name),
      typeof content === 'string' || ArrayBuffer.isView(content) ? content : JSON.stringify(content),
    );
  }

  read(name, encoding) {
    return readFileSync(this.path(name), encoding);
  }

  bake(job, { out = 'out', ...options } = {}) {
    const onWarning = (warning) => this.warnings.push(warning);
    return bakeJob({ engine: 'embedded', ...job }, this.path(out), {
      folder: this.folder,
      jobs: 1,
      onWarning,
      ...options,
    });
  }

  manifest(name = 'out/manifest.json') {
    return JSON.parse(this.read(name));
  }

  tree(name = 'out') {
    return treeOf(this.path(name));
  }

  /** Without the record of work done. */
  outputs(name = 'out') {
    return Object.keys(this.tree(name)).filter((path) => !path.startsWith('.tumblebone'));
  }
}

/** The mannequin without its skin, which takes most of the time of rigging. */
function skeletonBytes() {
  const edit = (document) => {
    for (const mesh of document.getRoot().listMeshes()) mesh.dispose();
  };
  return mannequinBytes({ edit });
}

/** Call it while tests are being declared. Each test gets a new project, with a model under those names. */
function projectForEachTest(names, receive, makeBytes = skeletonBytes) {
  const scratch = scratchFolder();
  let bytes;
  beforeEach(async () => {
    bytes ??= await makeBytes();
    receive(new Project(scratch, Object.fromEntries(names.map((name) => [name, bytes]))), bytes);
  });
  return scratch;
}

module.exports = { Project, projectForEachTest, skeletonBytes };
