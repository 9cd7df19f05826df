const { ROOT } = require('../support/environment');
const { runProgram } = require('../support/programs');

function evaluate(type, code) {
  const { stdout, stderr } = runProgram(process.execPath, [`--input-type=${type}`, '-e', code], { cwd: ROOT });
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

test('the bundle exports just what the sources do, to require and to import', () => {
  const names = Object.keys(require('../../dist/src')).sort();
  expect(Object.keys(require('tumblebone')).sort()).toEqual(names);
  const code = `import * as all from 'tumblebone'; console.log(JSON.stringify(Object.keys(all).filter((name) => all[name])))`;
  expect(evaluate('module', code)).toEqual(expect.arrayContaining(names));
});

test('a program that only steps a world loads no other room', () => {
  const code = `require('tumblebone').RigidBodyWorld.create().step(1); console.log(JSON.stringify(Object.keys(require.cache)))`;
  const rooms = evaluate('commonjs', code).flatMap((path) => /rooms[\\/](.+)\.js$/.exec(path)?.[1] ?? []);
  expect(rooms).toEqual(['physics']);
});

test('tumblebone/physics gives the same classes as the root', () => {
  const code = `
    import * as root from 'tumblebone';
    import { RigidBodyWorld, Vec3 } from 'tumblebone/physics';
    console.log(JSON.stringify([root.RigidBodyWorld === RigidBodyWorld, root.Vec3 === Vec3]))`;
  expect(evaluate('module', code)).toEqual([true, true]);
});
