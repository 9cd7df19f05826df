/** Installs the package as users do, outside the checkout. */
const { cpSync, existsSync, mkdirSync, readdirSync, statSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { ROOT } = require('./environment');
const { runProgram } = require('./programs');

const INSTALL_TIMEOUT = 600_000;

/** Without what `npm test` and the developer's own set-up add. TUMBLEBONE_STRICT stays, so that a compiler cache hits. */
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(npm_|INIT_CWD$|BOX3D_ROOT$|TUMBLEBONE_(?!STRICT)|NODE_ENV$)/.test(name),
);
/** ccache makes the paths under its base relative, so that a copy in a scratch folder compiles as the checkout did. */
const USER_ENVIRONMENT = { ...Object.fromEntries(inherited), CCACHE_BASEDIR: tmpdir() };

function succeed(command, args, cwd, env = USER_ENVIRONMENT) {
  const { status, stdout, stderr } = runProgram(command, args, { cwd, env });
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} exited ${status}:\n${stdout}${stderr}`);
  return stdout;
}

/** Copies what a clone would have, and whatever else is named. */
function copyCheckout(target, ...built) {
  const isUnwanted = (path) => /(^|[\\/])(\.git|node_modules|build|dist|out|prebuilds)$/.test(path.slice(ROOT.length));
  cpSync(ROOT, target, { recursive: true, filter: (path) => !isUnwanted(path) });
  for (const name of built) cpSync(join(ROOT, name), join(target, name), { recursive: true });
}

function installInto(project, spec, flags, env) {
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "private": true }');
  succeed('npm', ['install', '--prefer-offline', '--no-audit', ...flags, spec], project, env);
  return {
    project,
    installed: join(project, 'node_modules', 'tumblebone'),
    cli: (...args) => runProgram(join(project, 'node_modules', '.bin', 'tumblebone'), args, { cwd: project, env }),
  };
}

function expectToBake({ cli, project }, model) {
  const output = join(project, `falls-${readdirSync(project).length}.glb`);
  expect(cli('bake', model, '-o', output, '--count', '2')).toMatchObject({ status: 0, stderr: '' });
  expect(existsSync(output)).toBe(true);
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());

module.exports = { INSTALL_TIMEOUT, USER_ENVIRONMENT, succeed, copyCheckout, installInto, expectToBake, filesIn };
