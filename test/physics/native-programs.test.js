// States that the public API reaches only by chance, or after hours. The programs link the engine that was just built.
const { existsSync } = require('node:fs');
const { join } = require('node:path');
const { ROOT, scratchFolder } = require('../support/environment');
const { runProgram } = require('../support/programs');

const ENGINE = join(ROOT, 'build/libengine.a');

(process.platform === 'linux' && existsSync(ENGINE) ? describe : describe.skip)('the embedded engine', () => {
  const folder = scratchFolder();

  function outputOf(name, ...flags) {
    const program = join(folder, name);
    // Nothing here calls Box3D, which the library may have been built for.
    const link = [ENGINE, '-lm', '-pthread', '-no-pie', '-Wl,--unresolved-symbols=ignore-all', ...flags];
    const built = runProgram('cc', ['-Ibox3d', `test/native/${name}.c`, ...link, '-o', program], { cwd: ROOT });
    expect(built).toMatchObject({ status: 0, stderr: '' });
    const { status, stdout } = runProgram(program, [], { timeout: 60_000 });
    expect(status).toBe(0);
    return stdout.trim();
  }

  test('gives the same bits if a helper takes all of the work from the thread that leads', () => {
    const [stolen, alone] = outputOf('stolen-work', '-Wl,--wrap=tbRunTasks').split(' ');
    expect(stolen).toBe(alone);
  });

  test('finds every shape in a tree that has changed 2³¹ times without a query', () => {
    expect(outputOf('old-tree')).toBe('100');
  });
});
