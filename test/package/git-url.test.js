const { existsSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { scratchFolder } = require('../support/environment');
const installs = require('../support/installs');
const { mannequinBytes } = require('../support/mannequins');

const { INSTALL_TIMEOUT, USER_ENVIRONMENT, copyCheckout, expectToBake, installInto, succeed } = installs;
const folder = scratchFolder();

/** npm installs every development dependency to prepare a clone. Only these take part in that. */
const COMPILING = /^(typescript|rolldown|three|bullmq|ioredis|ws|@types\/.*|@gltf-transform\/core)$/;

function makeRepository(source) {
  copyCheckout(source);
  const manifest = require(join(source, 'package.json'));
  const needed = Object.entries(manifest.devDependencies).filter(([name]) => COMPILING.test(name));
  writeFileSync(
    join(source, 'package.json'),
    JSON.stringify({ ...manifest, devDependencies: Object.fromEntries(needed) }),
  );
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];
  succeed('git', ['init', '--quiet'], source);
  succeed('git', ['add', '.'], source);
  succeed('git', [...settings.flatMap((setting) => ['-c', setting]), 'commit', '--quiet', '-m', 'Copy'], source);
}

test(
  'a git URL compiles the package, builds the addon and bakes',
  async () => {
    const [source, mannequin] = [join(folder, 'source'), join(folder, 'mannequin.glb')];
    writeFileSync(mannequin, await mannequinBytes());
    makeRepository(source);
    const user = installInto(join(folder, 'project'), `git+file://${source}`, [], USER_ENVIRONMENT);
    expect(existsSync(join(user.installed, 'build', 'Release', 'tumblebone.node'))).toBe(true);
    expectToBake(user, mannequin);
  },
  INSTALL_TIMEOUT,
);
