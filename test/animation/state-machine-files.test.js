const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const fc = require('fast-check');
const { loadStateMachines, parseStateMachines, Quat, StateMachine, Vec3 } = require('tumblebone');
const { STATE_MACHINE_SCHEMA } = require('../../dist/src/formats/fsm/file-format');
const { puppetOf } = require('../support/figures/puppet');

const PATH = join(__dirname, 'knight.machine.json');
const TEXT = readFileSync(PATH, 'utf8');

let warnings;
const options = {
  guards: { moving: (machine) => machine.get('speed') > 0 },
  actions: { 'demo:step': (machine) => machine.set('stance', 'walking') },
  variables: { 'demo:stance': { type: 'string', default: 'standing' } },
  onWarning: (message) => warnings.push(message),
};
beforeEach(() => {
  warnings = [];
});

function edited(edit) {
  const json = JSON.parse(TEXT);
  edit(json, json.state_machines[0].layers[0]);
  return parseStateMachines(json, options);
}

/** The knight, three quarters of a second in: half way through its fade. */
function outcome(library) {
  const { instance, skeleton, run, at, degrees } = puppetOf();
  const machine = StateMachine.play(instance, library.machine('demo:knight'));
  run(0.25, 0.25, 0.25);
  const numbers = [
    at('root').x,
    degrees('arm'),
    degrees('hand'),
    ...skeleton.morphWeights,
    skeleton.materialFrame('face'),
  ];
  const foot = skeleton.ikSwitch('foot');
  run(0.25);
  return { numbers, others: [foot, skeleton.materialFrame('face'), machine.get('stance')] };
}

function expectTheKnight(library) {
  const arm = 0.5 * 160 * (0.75 / 2) ** 2;
  const { numbers, others } = outcome(library);
  expect(numbers).toBeNear([0.125, arm, arm + 10, 0.25, 0.25 + 0.5 * 0.375, 1], 1e-6);
  expect(others).toEqual([false, 3, 'walking']);
}

test('a file plays as its numbers say', async () => {
  const library = await loadStateMachines(PATH, options);
  expectTheKnight(library);
  expect([library.machineIds(), library.clipIds(), warnings]).toEqual([['demo:knight'], ['minecraft:salute'], []]);
});

test.each([
  ['a byte-order mark and comments', `\ufeff// knight\r\n${TEXT.replace('"layers"', '/* two */ "layers"')}`],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['numbers and flags in strings', TEXT.replace(/(?<=[:,[] ?)([\d.]+|true|false)(?=[,\] \n])/g, '"$1"')],
  ['words in other cases', TEXT.replace('override', 'OVERRIDE').replace('ease_in_quad', 'easeInQuad')],
  ['clips in a later file', ['state_machines', 'animation_clips'].map((key) => ({ [key]: JSON.parse(TEXT)[key] }))],
])('it loads with %s', (_, contents) => {
  expectTheKnight(parseStateMachines(contents, options));
  expect(warnings).toEqual([]);
});

test('rotations are degrees, turned as Rx·Ry·Rz', () => {
  const pose = { bones: [{ name: 'leg', transform: { rotate: [20, 50, -70] } }] };
  const { instance, skeleton, run } = puppetOf();
  StateMachine.play(instance, edited((_, legs) => Object.assign(legs.states[0], { pose })).machine('demo:knight'));
  run(0);
  const about = (axis, degrees) => Quat.fromAxisAngle(new Vec3(...axis), (degrees * Math.PI) / 180);
  const expected = about([1, 0, 0], 20)
    .multiply(about([0, 1, 0], 50))
    .multiply(about([0, 0, 1], -70));
  expect(skeleton.worldRotation('leg')).toBeNear(expected, 1e-9);
  expect(skeleton.worldPosition('leg')).toBeNear([0, -1, 0], 0);
});

test.each([
  [
    (json) => json.state_machines.push({ id: 'demo:knight', layers: [{ id: 'x' }] }),
    /\[1\].layers\[0\].initial_state must be/,
  ],
  [(json) => json.animation_clips.unshift(7), /animation_clips\[0\] is skipped/],
  [(json) => json.animation_clips.unshift({ id: 'minecraft:salute', duration: 1 }), /unknown key "duration"/],
  [(_, legs) => Object.assign(legs, { wieght: 0 }), /"wieght", which is ignored; did you mean "weight"/],
  [(_, legs) => legs.transitions.unshift({ from: 'idle', to: 'wlak' }), /skipped.*did you mean "walk"/],
  [(_, legs) => legs.transitions.unshift({ from: 'idle', to: 'idle', when: 'tired' }), /no guard "tired"/],
  [(_, legs) => legs.states[1].on_enter.push('shout'), /no action "shout"/],
  [(json) => Object.assign(json.animation_clips[0].morphs[0].keyframes[0], { easing: 'wobbly' }), /linear is used/],
  [(json) => Object.assign(json.animation_clips[0].functions[0], { x: '1 +' }), /clip "salute", bone "hand", rotate x/],
])('a fault costs only itself, and is reported: %#', (edit, message) => {
  expectTheKnight(edited(edit));
  expect(warnings).toEqual([expect.stringMatching(message)]);
});

test('a machine still plays when one of its clips was skipped', () => {
  const library = edited((json) => Object.assign(json.animation_clips[0], { duration_seconds: -1 }));
  expect([library.clip('salute'), outcome(library).numbers.slice(0, 2)]).toEqual([null, [0.125, 0]]);
});

test('a file that cannot be read at all is refused by name', async () => {
  expect(() => parseStateMachines(JSON.parse(TEXT).state_machines[0])).toFailWith('INVALID_FILE', /"state_machines"/);
  expect(() => parseStateMachines(TEXT.slice(0, 200))).toFailWith('INVALID_FILE', /line \d+/);
  expect(() => edited((json) => Object.assign(json, { version: 2 }))).toFailWith('UNSUPPORTED_FILE', /version/);
  await expect(loadStateMachines(__filename)).rejects.toThrow(/state-machine-files.test.js: it is not valid JSON/);
});

test('whatever one value is changed to, the file is refused or plays finite poses', () => {
  const placesIn = (value, path = []) => [
    ...(path.length > 0 ? [path] : []),
    ...(typeof value === 'object' ? Object.keys(value).flatMap((key) => placesIn(value[key], [...path, key])) : []),
  ];
  const odd = fc.constantFrom(null, undefined, '', '__proto__', -1, 0, 1e30, Number.NaN, true, [], [[]], {}, [1, 2, 3]);
  const check = (path, value) => {
    const put = (json) =>
      Object.assign(
        path.slice(0, -1).reduce((at, key) => at[key], json),
        { [path.at(-1)]: value },
      );
    const { instance, skeleton, run } = puppetOf();
    try {
      const definition = edited(put).machine('demo:knight');
      if (definition !== null) StateMachine.play(instance, definition);
      run(0.5, 0.25);
    } catch (error) {
      expect(error.name).toBe('TumbleboneError');
    }
    expect([...skeleton.world, ...skeleton.morphWeights].every(Number.isFinite)).toBe(true);
  };
  fc.assert(fc.property(fc.constantFrom(...placesIn(JSON.parse(TEXT))), odd, check), { seed: 11, numRuns: 400 });
});

test('the published schema is the one that the reader follows', () => {
  expect(require('tumblebone/schemas/state-machine.schema.json')).toEqual(STATE_MACHINE_SCHEMA);
});
