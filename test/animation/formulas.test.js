const { execFileSync } = require('node:child_process');
const { AnimationClip, Clip, Namespace, State, StateMachine, StateMachineDefinition } = require('tumblebone');
const { ROOT } = require('../support/environment');
const { puppetOf } = require('../support/figures/puppet');

const namespace = new Namespace().set('query.speed', 3).setFunction('twice', (x) => 2 * x);

function clipOf(track, warnings = []) {
  const functions = [{ bone: 'root', channel: 'translate', ...track }];
  return new AnimationClip(
    { id: 'sway', durationSeconds: 9, functions },
    { namespace, onWarning: (text) => warnings.push(text) },
  );
}

function evaluate(x) {
  const warnings = [];
  const { skeleton, at } = puppetOf();
  const clip = new Clip('sway', AnimationClip.SAMPLER, clipOf({ x }, warnings));
  clip.sampleInto(skeleton, 0.25, namespace);
  clip.sampleInto(skeleton, 0.5, namespace);
  return { value: at('root').x, warnings };
}

test.each([
  ['1 + 2 * 3 ^ 2', 19],
  ['-2 ** 2', -4],
  ['2 ^ 3 ^ 2', 512],
  ['-7 % 4 + 8 % -3', -1],
  ['7 % 4 * 2', 6],
  ['1.5e1 + .5', 15.5],
  ['sin(pi / 2) + cos(0) + tan(0) + deg(asin(1) + acos(1) + atan(1))', 137],
  ['log(e) + lg(1000) + exp(0) + sqrt(16) + pow(2, 3) + rad(180) / pi', 18],
  ['round(2.5) + floor(-0.5) + ceil(0.5) + max(1, 5, 2) + min(4, 3) + abs(-1)', 12],
  ['query.speed * query.anim_time', 1.5],
  ['twice(query.speed) + query.unknown + constructor + __proto__.x + i + PI + mod + end', 6],
  ['(1 < 2) + (2 <= 2) + (1 > 2) + (1 == 1) + (1 != 1) + (1 <> 2)', 4],
  ['not query.speed > 5 and (True or False)', 1],
  ['max(not 1 + 1 > 5, 0)', 1],
  [' ', 0],
  [2.5, 2.5],
])('%s is %d', (formula, value) => {
  expect(evaluate(formula)).toEqual({ value: expect.closeTo(value, 9), warnings: [] });
});

test.each([
  ['1 +', /ends too soon/],
  ['(1', /not closed/],
  ['1)', /not opened/],
  ['2 pi', /operator is missing/],
  ['1 < 2 < 3', /chained/],
  ['sin(1, 2)', /sin cannot take 2/],
  ['1 / 0', /gave Infinity/],
  ['sqrt(-1)', /gave NaN/],
  ['(-8) ^ 0.5 * 0', /gave NaN/],
  ['9 ^ 9 ^ 9 ^ 9', /gave Infinity/],
  ['evaluate(1)', /no function "evaluate"/],
  ['sin.constructor(1)', /no function/],
  ['zeros(1e9, 1e9)', /no function/],
  ['f(x) = f(x)', /"=" has no meaning/],
  ['1:1e12', /":" has no meaning/],
  ['import("fs")', /no meaning/],
  ['[1]', /no meaning/],
  ['1e6!', /no meaning/],
  ['1+'.repeat(5000), /longer than 1000/],
  [`${'('.repeat(400)}1${')'.repeat(400)}`, /nests/],
])('a broken formula is reported once, with its clip and bone: %#', (formula, problem) => {
  const { value, warnings } = evaluate(formula);
  expect(value).toBe(0);
  expect(warnings).toEqual([expect.stringMatching(/^clip "sway", bone "root", translate x: /)]);
  expect(warnings[0]).toMatch(problem);
});

test('a blank or failing axis of scale is 1, and formulas are skipped without a namespace', () => {
  const { skeleton, at } = puppetOf();
  const clip = new Clip('grow', AnimationClip.SAMPLER, clipOf({ channel: 'scale', x: '2', y: '0 / 0' }));
  clip.sampleInto(skeleton, 0, namespace);
  expect(at('hand')).toBeNear([4, 1, 0], 0);
  clip.sampleInto(skeleton, 0);
  expect(at('hand')).toBeNear([2, 1, 0], 0);
});

test("a machine's queries and variables glide between ticks", () => {
  const { instance, run, at } = puppetOf();
  const states = [new State('a').clip(clipOf({ x: 'query.wind', y: 'query.lean', z: 'twice(query.wet)' }))];
  const variables = [{ name: 'lean' }, { name: 'wet', type: 'bool' }];
  const machine = StateMachine.play(
    instance,
    new StateMachineDefinition({ variables, layers: [{ id: 'main', states }] }),
  );
  machine.setQuery('wind', 10);
  run(0.05);
  machine.setQuery('wind', 20);
  machine.set('lean', 4);
  machine.set('wet', true);
  run(0.05);
  instance.sample(0.25);
  expect(at('root')).toBeNear([12.5, 1, 2], 1e-12);
});

test('a child namespace is a copy', () => {
  const child = new Namespace(namespace).set('query.speed', 5);
  expect([child.get('query.speed'), namespace.get('query.speed'), child.getFunction('twice')(2)]).toEqual([5, 3, 4]);
});

test('mathjs is loaded by the first formula, and not before', () => {
  const script = `
    const { AnimationClip } = require('tumblebone');
    const report = () => console.log(Object.keys(require.cache).some((path) => path.includes('mathjs/lib')));
    new AnimationClip({ id: 'a' });
    report();
    new AnimationClip({ id: 'b', functions: [{ bone: 'root', channel: 'scale', x: '1' }] });
    report();`;
  expect(execFileSync(process.execPath, ['-e', script], { cwd: ROOT, encoding: 'utf8' })).toBe('false\ntrue\n');
});
