/** Generates what the fuzzer starts from: small files that between them use most of each format. */
const { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { zipSync } = require('fflate');
const { autoProfile, encodeProfile, encodeVmd, encodeVpd, loadModel } = require('tumblebone');
const yaml = require('yaml');
const { bakeAfresh } = require('../../../fuzz/resume');
const { bytesOf } = require('./blockbench');
const { BEDROCK_FILES, MOLANG, PROJECTS } = require('./blockbench-samples');
const { asGlb, avatar, dracoTriangle, everyFeature, gesture, meshoptTriangle, oldAvatar } = require('./gltf-samples');
const { mannequinBytes } = require('../mannequins');
const { turn, vmdMotion } = require('../mmd');
const { EVERYTHING } = require('./mmd-models');
const { pmdSections } = require('./pmd-file');
const { pmxFile } = require('./pmx-file');
const { namesAndRoles } = require('../figures/profiles');
const { ROOT } = require('../environment');

const SCENARIOS = join(ROOT, 'examples/scenarios');
const read = (path) => readFileSync(join(ROOT, path));
const PMX = pmxFile(EVERYTHING);

const KEYS = [
  { move: [0, 3, 0], curve: [9, 40, 80, 90] },
  { frame: 9, turn: turn([1, 0, 0], 1), physicsOff: true },
];
const MOTION = vmdMotion({ ik: KEYS, hip: KEYS }, { morphs: { both: { 0: 0, 9: 1 } }, ik: { 7: { ik: false } } });
const POSE = {
  modelName: 'a',
  bones: ['ik', 'hip'].map((name) => ({ name, translation: [0, 3, 0], rotation: [0, 0.6, 0, 0.8] })),
  morphs: [{ name: 'both', weight: 0.5 }],
};
const FORMULAS = [
  '1 + 2 * 3 ^ 2 - 7 % 4 / 2 ** -1',
  'max(sin(query.anim_time * pi), twice(query.speed), lg(1e3)) + rad(deg(.5))',
  'not 1 > 2 and (3 <= 4 or True != 0) == (1 <> e)',
  'pow(abs(-2), sqrt(floor(exp(2)))) * log(ceil(atan(9)))',
];
const ON_THE_AVATAR = { arm: 'leftUpperArm', hand: 'leftHand', east: 'nod', smile: 'happy' };
const JOB = {
  models: ['a.glb', { path: 'b.glb', count: 2, profile: 'p.json', animations: ['c.vmd'] }],
  styles: ['stagger', 'crumple', 'stiff'],
  sceneries: ['slope', 'stairs', 'wall'].map((type) => ({ type })),
  record: { poses: true, contacts: true, sensors: { parts: ['head'] } },
};

/** Two pixels by two, all black. */
function bmp(bits) {
  const header = Uint32Array.of(0, 0, 62, 40, 2, 2, 1 + (bits << 16));
  return Buffer.concat([Buffer.from('BM'), Buffer.from(header.buffer)], 80);
}
const tga = (type) => Buffer.concat([Buffer.of(0, 0, type, ...Array(9).fill(0), 2, 0, 2, 0, 24, 0, 0x83)], 30);

/** The examples, with their times cut to a fortieth so that they run quickly. */
function briefScenarios() {
  const shorten = (_, key, seconds) => `${key}: ${Number((seconds / 40).toFixed(4))} s`;
  return readdirSync(SCENARIOS)
    .filter((name) => /\.scenario\.(yaml|json)$/.test(name))
    .map((name) => readFileSync(join(SCENARIOS, name), 'utf8'))
    .map((text) => text.replaceAll('../../out/', ''))
    .map((text) => text.replace(/("?\b(?:duration|at|by|from|until|every|for)"?): "?([\d.]+) s\b"?/g, shorten));
}

/** Every key and word of a schema. */
function wordsOf(name) {
  const words = new Set();
  JSON.parse(read(`schemas/${name}.schema.json`), (key, value) => {
    for (const word of key === 'properties' ? Object.keys(value) : key === 'enum' ? value : []) words.add(String(word));
    return value;
  });
  return [...words];
}

function seeds(files, schema) {
  const inputs = files.map((file) => (ArrayBuffer.isView(file) ? Buffer.from(file) : bytesOf(file)));
  const own = inputs.flatMap((input) => input.toString().match(/\b[a-z][\w.:]{0,30}\b|[^\w\s\ufffd]/gi) ?? []);
  return { inputs, words: [...new Set([...own, ...(schema ? wordsOf(schema) : [])])] };
}

let mannequin;
const mannequinOnce = () => (mannequin ??= mannequinBytes());

async function soundReceipt() {
  const folder = mkdtempSync(join(tmpdir(), 'tumblebone-'));
  try {
    await writeProps(folder);
    return readFileSync(await bakeAfresh(folder));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function makeSeeds() {
  const model = await loadModel(await mannequinOnce());
  const gltf = [everyFeature().bytes(), await dracoTriangle(), meshoptTriangle()];
  const automatic = Buffer.from(encodeProfile(autoProfile(model)));
  const scenarios = briefScenarios();
  const knight = read('test/animation/knight.machine.json').toString();
  return {
    pmx: seeds([PMX, pmxFile({ ...EVERYTHING, encoding: 'utf8', indexSize: 1 })]),
    pmd: seeds([Buffer.concat(pmdSections())]),
    zip: seeds(
      [0, 6].map((level) => zipSync({ 'a/人形.pmx': PMX, 'a/b.png': Buffer.alloc(9) }, { level, mtime: 1e12 })),
    ),
    vmd: seeds([encodeVmd(MOTION)]),
    vpd: seeds([encodeVpd(POSE)]),
    image: seeds([bmp(8), bmp(32), tga(2), tga(10)]),
    glb: seeds(gltf.map(asGlb)),
    gltf: seeds(gltf),
    vrm: seeds([avatar(), oldAvatar(), gesture()].map((file) => file.bytes())),
    bbmodel: seeds(PROJECTS),
    bedrock: seeds(BEDROCK_FILES),
    molang: seeds(MOLANG),
    formula: seeds(FORMULAS),
    machine: seeds([knight.replace(/\b(arm|hand|east|smile)\b/g, (name) => ON_THE_AVATAR[name])], 'state-machine'),
    manifest: seeds([
      { version: 1, model_scale: [1, 2, 1], encoding: 'gbk', ragdoll: 'demo:profile.json' },
      { model_scale: 2 },
    ]),
    profile: seeds([read('test/fixtures/profile-1.json'), automatic, { bodies: namesAndRoles() }], 'ragdoll-profile'),
    job: seeds([read('test/fixtures/bake-job-1.json'), read('examples/jobs/falls.json'), JOB], 'bake-job'),
    receipt: seeds([await soundReceipt()]),
    scenario: seeds(
      scenarios.map((text) => yaml.parse(text)),
      'scenario',
    ),
    yaml: seeds(
      [
        ...scenarios,
        'duration: &t 0.1 s\nbodies:\n  a: &a { sphere: { radius: 1 } }\n  b: { <<: *a, mass: 2 }\nexpect:\n  - { at: *t, that: a.speed > 0 }\n',
      ],
      'scenario',
    ),
    baseline: seeds([read('test/fixtures/check-1.baseline.json')], 'baseline'),
  };
}

/** The sound files that the damaged ones refer to, or play on. */
async function writeProps(folder) {
  const files = {
    'mannequin.glb': await mannequinOnce(),
    'doll.pmx': PMX,
    'described.pmx': PMX,
    'avatar.vrm': avatar().bytes(),
    'described.vrm': avatar().bytes(),
    'profile.json': bytesOf({ bodies: [{ bone: 'hips', role: 'pelvis' }] }),
  };
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  copyFileSync(join(SCENARIOS, 'guard.machine.json'), join(folder, 'guard.machine.json'));
  copyFileSync(join(ROOT, 'test/fixtures/check-1.scenario.json'), join(folder, 'check-1.scenario.json'));
}

module.exports = { makeSeeds, writeProps };
