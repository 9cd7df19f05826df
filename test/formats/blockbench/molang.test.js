const { molangString, Namespace } = require('../../..');
const { inPixels, loadAnimated, poseOf } = require('../../support/files/blockbench');

const loadFormula = (formula) => loadAnimated([{ name: 'bone' }], { bones: { bone: { position: [0, formula, 0] } } });
const resultOf = (model, seconds, namespace) => inPixels(poseOf(model, seconds, namespace).worldPosition('bone')).y;

test.each([
  ['1 + 2 * 3 - 8 / 2 / 2', 5],
  ['-(1 + 2) * - -2', -6],
  ['1.5f + .5 + 1e1', 12],
  ['7 % 4 + 2 * 3 ^ 2', 21],
  ['1 < 2 == 2 >= 3', 0],
  ['1 || 0 && 0', 1],
  ['!0 + !5 + (3 != 3) + (2 <= 2) + true', 3],
  ['0 ? 1 : 0 ? 2 : 3', 3],
  ['5 + (0 ? 1)', 5],
  ['v.unset ?? 4', 4],
  ['v.a = 0; return v.a ?? 4;', 0],
  ['0 && (v.a = 1); 1 || (v.a = 2); v.a', 0],
  ['V.A = 2; Variable.a * 3', 6],
  ['v.deep.name = 3; return v.deep.name; 9', 3],
  ['t.n = t.n + 1; t.n', 1],
  ["('a' == 'a') + ('a' == 'A')", 1],
  ['loop(5, { t.n = t.n + 1; t.n == 2 ? continue; t.n == 4 ? break; t.sum = t.sum + t.n; }); t.sum', 4],
  ['loop(2, { loop(3, { t.n = t.n + 1; break; }); }); t.n', 2],
  ['loop(9, { return 7; }); 1', 7],
  ['loop(1e9, { t.n = t.n + 1; }); t.n', 1024],
  ['q.anim_time + query.life_time + q.is_alive', 1.5],
  ['Math.sin(30) + math.cos(60)', 1],
  ['math.asin(1) + math.acos(0) + math.atan(1) + math.atan2(1, -1)', 360],
  ['math.floor(-1.5) + 10 * math.ceil(1.2) + 100 * math.trunc(-1.9) + 1000 * math.round(-0.5)', -1082],
  ['math.clamp(5, 0, 2) + math.min(1, 2) + math.max(1, 2) + math.abs(-3) + math.mod(7, 4)', 11],
  ['math.pow(2, 3) + math.sqrt(9) + math.ln(math.exp(2)) + math.to_deg(math.pi)', 193],
  ['math.lerp(2, 4, math.inverse_lerp(10, 20, 15)) + math.hermite_blend(0.25)', 3 + 5 / 32],
  ['math.lerprotate(350, 10, 0.25) + math.min_angle(270)', 265],
  ['math.copy_sign(3, -1) * math.sign(-2) + math.ease_in_quad(10, 20, 0.5)', 15.5],
  ['math.die_roll(3, 2, 2) + math.die_roll_integer(2, 5, 5)', 16],
  ['3 + 1 / 0', 3],
  ['math.sqrt(-1)', 0],
  ['math.pow(10, 400)', 0],
  ['mod.unknown(1, 2) + 1', 1],
  ['constructor + __proto__ + v.__proto__.polluted + process.pid + globalThis', 0],
  [`${'1+'.repeat(8000)}${'-'.repeat(300)}1`, 8001],
])('formula %#', async (formula, expected) => {
  const model = await loadFormula(formula);
  expect(model.getData().warnings).toEqual([]);
  expect([resultOf(model, 0.25), resultOf(model, 0.25)]).toBeNear([expected, expected], 1e-9);
});

test.each([
  ['1 +', /ends too soon/],
  ['2,5', /"," is unexpected at character 2/],
  ["'open", /"'" is unexpected/],
  ['math.sine(1)', /no function "math.sine"/],
  ['math.constructor(1)', /no function "math.constructor"/],
  ["eval('1')", /no function "eval"/],
  ['math.clamp(1, 2)', /takes 3 arguments/],
  ['q.anim_time = 1', /cannot be assigned/],
  [`${'('.repeat(5000)}1`, /nested deeper/],
  ['1+'.repeat(50_000), /longer than the limit/],
  ['loop(v.n, { loop(v.n, { t.a = 1; }); })', /loops could pass the limit/],
])('broken formula %# is reported with its clip and bone', async (formula, reason) => {
  const model = await loadFormula(formula);
  expect(model.getData().warnings).toEqual([expect.stringMatching(/^Clip "clip", bone "bone", position: the formula/)]);
  expect(model.getData().warnings[0]).toMatch(reason);
  expect(resultOf(model)).toBe(0);
});

test('a scale that is broken, blank or not a number is 1', async () => {
  const model = await loadAnimated([{ name: 'bone' }], { bones: { bone: { scale: ['1 +', '', 'math.ln(0)'] } } });
  expect([...poseOf(model).local.slice(7)]).toEqual([1, 1, 1]);
});

test.each(['NaN', 1e300])('a value of %s is reported, and leaves its axis at rest', async (value) => {
  const model = await loadFormula(value);
  expect(model.getData().warnings).toEqual([`Clip "clip", bone "bone", position: the value ${value} is ignored.`]);
  expect(resultOf(model)).toBe(0);
});

test("the limit on loops is the clip's, not each formula's", async () => {
  const position = Object.fromEntries(Array.from({ length: 200 }, (_, i) => [i, 'loop(1000, { t.a = t.a + 1; })']));
  const model = await loadAnimated([{ name: 'bone' }], { bones: { bone: { position } } });
  expect(model.getData().warnings).toEqual([expect.stringMatching(/loops could pass the limit/)]);
});

test("the caller gives variables and functions, and a formula cannot change the caller's", async () => {
  const model = await loadFormula("v.a = v.a + q.speed; v.a + mod.pick('b', 100) + (q.item == 'axe' ? 1000)");
  const namespace = new Namespace().set('variable.a', 1).set('q.speed', 10).set('query.item', molangString('axe'));
  namespace.setFunction('mod.pick', (name, value) => (name === molangString('b') ? value : 0));
  expect(resultOf(model, 0, namespace)).toBe(1111);
  expect(namespace.get('variable.a')).toBe(1);
  expect(resultOf(model)).toBe(0);
  expect(model.getAnimations().get('clip').data.inputs).toEqual([
    'mod.pick',
    'query.item',
    'query.speed',
    'variable.a',
  ]);
});

test('later bones read what earlier ones assign, temporaries aside', async () => {
  const bones = { first: { scale: 'v.a = 2; t.b = 5; 1' }, bone: { position: [0, 'v.a + t.b', 0] } };
  expect(resultOf(await loadAnimated([{ name: 'bone' }, { name: 'first' }], { bones }))).toBe(2);
});

test('random numbers depend on the seed and the time alone', async () => {
  const model = await loadFormula('math.random_integer(1, 6)');
  const rolls = (namespace) => Array.from({ length: 100 }, (_, frame) => resultOf(model, frame / 60, namespace));
  expect(new Set(rolls())).toEqual(new Set([1, 2, 3, 4, 5, 6]));
  expect(rolls()).toEqual(rolls());
  expect(rolls(new Namespace().set('query.random_seed', 1))).not.toEqual(rolls());
});
