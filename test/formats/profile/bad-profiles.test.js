const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const fc = require('fast-check');
const { autoProfile, encodeProfile, loadProfile, ModelInstance, parseProfile } = require('tumblebone');
const { scratchFolder } = require('../../support/environment');
const { loadMannequin } = require('../../support/mannequins');

const folder = scratchFolder();
let model;
beforeAll(async () => {
  model = await loadMannequin();
});

const HIPS = { bone: 'hips', role: 'pelvis' };
const head = (keys) => ({ bodies: [HIPS, { bone: 'head', role: 'head', ...keys }] });
const CONE = { max_swing_degrees: 30, min_twist_degrees: -10, max_twist_degrees: 10 };

async function refusalOf(contents) {
  const path = join(folder, 'bad.json');
  writeFileSync(path, typeof contents === 'string' ? contents : JSON.stringify(contents));
  const { code, message } = await loadProfile(path, model).catch((error) => error);
  expect(message.startsWith(`${path}: `)).toBe(true);
  return `${code} ${message.slice(path.length + 2)}`;
}

test.each([
  [head({ bone: 'haed' }), /bodies\[1\].bone is "haed".*did you mean "head"/],
  [head({ bone: 'mixamorig:Head' }), /bodies\[1\].bone .*did you mean "head"/],
  [head({ bone: undefined, rigid_body: 900 }), /bodies\[1\].rigid_body is 900.*nearest valid value is \d+$/],
  [head({ bone: undefined }), /bodies\[1\] needs a bone/],
  [head({ bone: 'hips' }), /bodies\[1\].bone repeats the bone of bodies\[0\]/],
  [head({ role: 'haed' }), /bodies\[1\].role .*did you mean "head"/],
  [head({ role: undefined, rol: 'head' }), /bodies\[1\].role .*unknown key "rol".*did you mean "role"/],
  [head({ parent: 'hip' }), /bodies\[1\].parent is "hip".*did you mean "hips"/],
  [head({ parent: 'neck' }), /parent is "neck", and no body is on that bone; add one, or remove/],
  [head({ parent: 'head' }), /bodies\[1\].parent is the body itself/],
  [head({ ...CONE, max_swing_degrees: 200 }), /bodies\[1\].max_swing_degrees .*nearest valid value is 180$/],
  [head({ ...CONE, min_twist_degrees: '-4 rad' }), /min_twist_degrees .*nearest valid value is -180$/],
  [head({ ...CONE, min_twist_degrees: 20 }), /min_twist_degrees is above max_twist_degrees.* is 10$/],
  [head({ max_swing_degrees: 30 }), /bodies\[1\].min_twist_degrees is missing/],
  [head({ ...CONE, rotation_min_degrees: [0, 0, 0] }), /bodies\[1\] mixes two kinds of limit/],
  [head({ ...CONE, joint: 'hinge' }), /is a hinge, so its limits must be min_bend_degrees/],
  [head({ mass: '5 m' }), /bodies\[1\].mass must be a number such as 70 or "154 lb", not "5 m"/],
  [head({ shapes: [{ type: 'box', radius: 1 }] }), /bodies\[1\].shapes\[0\] has radius, but a box has/],
  [head({ trims: [{ type: 'capsule', radius: 1 }] }), /bodies\[1\].trims\[0\].to is missing/],
  [head({ followers: ['hips'] }), /followers\[0\] is "hips", which bodies\[0\] already moves/],
  [head({ ignores: ['hps'] }), /ignores\[0\] .*did you mean "hips"/],
  [{ ...head({ mass: 80 }), mass: 70 }, /mass must be above the 80 kg/],
  [{ ...head(), limits: { haed: CONE } }, /each key of limits .*did you mean "head"/],
  [{ ...head(), simulation: { substeps: 51 } }, /simulation.substeps .*nearest valid value is 50$/],
  [{ ...head(), simulation: { max_linear_speed: 0 } }, /simulation.max_linear_speed must be above 0/],
  [{ ...head(), simulation: { gravity: [0, -9] } }, /simulation.gravity must be a list of 3/],
  [{ ...head(), metres_per_unit: 1e5 }, /metres_per_unit makes the figure .* nearest valid value is about 56\d$/],
  [{ bodies: [] }, /bodies must be a list of 1 or more/],
  [
    { bodies: ['thigh.L', 'shin.L', 'foot.R'].map((bone) => ({ bone, role: 'segment' })) },
    /2 roots.*Set bodies\[2\].parent; the nearest body is "shin.L"/,
  ],
  [
    { bodies: [{ ...HIPS, parent: 'head' }, head().bodies[1]] },
    /bodies\[0\].parent makes a cycle: "hips" hangs from "head"/,
  ],
  [{ bodies: [{ ...HIPS, parent: 0 }] }, /bodies\[0\].parent is 0, which is not among the bodies/],
  ['{\n"bodies": [}', /not valid JSON at line 2/],
  ['{ "bodies": [{ "bone": "hips", "role": "pelvis", "mass": NaN }] }', /bodies\[0\].mass .*not NaN/],
])('a fault names the file, the key and the mend: %#', async (contents, pattern) => {
  const refusal = await refusalOf(contents);
  expect(refusal).toMatch(/^INVALID_PROFILE /);
  expect(refusal).toMatch(pattern);
});

test('what is past a limit, or of a later version, is refused unread', async () => {
  const junk = Object.fromEntries(Array.from({ length: 5000 }, (_, i) => [`key${i}`, 0]));
  expect(await refusalOf(' '.repeat(2 ** 20 + 1))).toMatch(/^LIMIT_EXCEEDED .*1 MiB/);
  expect(await refusalOf('['.repeat(500_000))).toMatch(/^LIMIT_EXCEEDED .*nests deeper/);
  expect(await refusalOf({ bodies: Array(513).fill(0) })).toMatch(/^LIMIT_EXCEEDED bodies has 513 entries/);
  expect(await refusalOf({ ...head(), ...junk })).toMatch(/^LIMIT_EXCEEDED .*unknown keys/);
  expect(await refusalOf({ version: 2, bodies: 'later' })).toMatch(/^UNSUPPORTED_FILE its version is 2/);
  await expect(loadProfile(join(folder, 'none.json'), model)).rejects.toMatchObject({ code: 'FILE_ACCESS' });
});

test.each([
  [{ settings: { world: { hertz: 5 } } }, {}, /settings.world.hertz/],
  [{ settings: { updateMode: 'often' } }, {}, /settings.updateMode/],
  [{ settings: { initialState: { offset: [0, Number.NaN, 0] } } }, {}, /settings.initialState.offset/],
  [{ includeSecondaryBodies: 'yes' }, {}, /includeSecondaryBodies/],
  [{}, { restitution: 2 }, /bodies\[1\]: restitution/],
  [{}, { bone: 'spnie' }, /bodies\[1\]: .*did you mean "spine"/],
])('a profile that was made in code is checked too: %#', (ofProfile, ofBody, pattern) => {
  const { bodies, ...rest } = autoProfile(model);
  const profile = { ...rest, ...ofProfile, bodies: bodies.with(1, { ...bodies[1], ...ofBody }) };
  expect(() => new ModelInstance(model).enablePhysics(profile)).toFailWith('INVALID_PROFILE', pattern);
});

test('whatever one value is changed to, the file is refused or gives a profile that can be written', () => {
  const text = encodeProfile(autoProfile(model));
  const places = (value, path = []) =>
    typeof value === 'object'
      ? Object.keys(value).flatMap((key) => [[...path, key], ...places(value[key], [...path, key])])
      : [];
  const odd = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom(0, -1, 1e308, 1e-308, 'hips', '1e999 kg', []));
  const outcomes = new Set();
  const property = fc.property(fc.constantFrom(...places(JSON.parse(text))), odd, (path, value) => {
    const json = JSON.parse(text);
    path.slice(0, -1).reduce((holder, key) => holder[key], json)[path.at(-1)] = value;
    try {
      outcomes.add(/NaN|null/.test(encodeProfile(parseProfile(json, model))) ? 'unsound' : 'read');
    } catch (error) {
      outcomes.add(error.code === 'UNSUPPORTED_FILE' ? 'INVALID_PROFILE' : (error.code ?? error.stack));
    }
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
  expect([...outcomes].sort()).toEqual(['INVALID_PROFILE', 'read']);
});
