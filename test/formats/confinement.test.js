/** What a model names is opened only if it lies in the model's folder. */
const { once } = require('node:events');
const { mkdirSync, rmSync, symlinkSync } = require('node:fs');
const { createServer } = require('node:http');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { encodeGlb, loadModel, loadModelProfile } = require('tumblebone');
const { PROJECTS } = require('../support/files/blockbench-samples');
const { scratchFolder } = require('../support/environment');
const { GltfFile, refusal } = require('../support/files/gltf-file');
const { pmxFile } = require('../support/files/pmx-file');
const { writeFile } = require('../support/scenarios');

const root = scratchFolder();
const folder = join(root, 'model');
const OUTSIDE = join(root, 'private', 'a.png');
const CONTENT = 'what the user keeps elsewhere';

beforeAll(() => {
  writeFile(root, 'private/a.png', CONTENT);
  writeFile(root, 'model-2/a.png', CONTENT);
  writeFile(folder, '..絵 1/a.png', CONTENT);
  symlinkSync(OUTSIDE, join(folder, 'link.png'));
  symlinkSync(join(root, 'private'), join(folder, 'linked'));
  symlinkSync(folder, join(root, 'shortcut'));
  // By its spelling, this leads to the folder's own private/a.png.
  symlinkSync('linked/../private/a.png', join(folder, 'detour.png'));
  writeFile(folder, 'private/a.png', 'a decoy');
  symlinkSync('linked/../model-2/a.png', join(folder, 'dangling.png'));
});

const PATHS = [
  '../private/a.png',
  '..\\private\\a.png',
  'x/../../private/a.png',
  '../model-2/a.png',
  'link.png',
  'linked/a.png',
  'detour.png',
  'dangling.png',
  OUTSIDE,
];
const URIS = [...PATHS, '%2e%2e/private/a.png', '..%2Fprivate%2Fa.png', encodeURIComponent(OUTSIDE)];

const withBuffer = (uri) =>
  writeFile(folder, 'buffer.gltf', { asset: { version: '2.0' }, nodes: [{}], buffers: [{ uri, byteLength: 4 }] });

function withImage(uri) {
  const file = new GltfFile();
  file.node({ mesh: file.mesh({ material: 0 }) });
  const materials = [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }];
  Object.assign(file.json, { materials, textures: [{ source: 0 }], images: [{ uri }] });
  return writeFile(folder, 'image.gltf', file.bytes());
}

const textureOf = (model) => model.getMeshes()[0].material.baseColorTexture;
const pictureOf = async (model) => Buffer.from((await textureOf(model).image.read()).bytes).toString();

test.each(URIS)('a glTF opens %s only if that is allowed', async (uri) => {
  const outside = refusal('FILE_ACCESS', /outside its own folder/);
  await expect(loadModel(withBuffer(uri))).rejects.toMatchObject(outside);
  const model = await loadModel(withImage(uri));
  await expect(pictureOf(model)).rejects.toMatchObject(outside);
  await expect(encodeGlb(model, [])).rejects.toMatchObject(outside);
  // A job reads all of these, and sends them to its workers.
  expect(model.getData().files).toEqual([join(folder, 'image.gltf')]);

  const trusted = await loadModel(withImage(uri), { allowOutsideFiles: true });
  expect(await pictureOf(trusted)).toBe(CONTENT);
  expect(trusted.getData().files).toHaveLength(2);
});

test('a folder may be reached by a link, and a name in it may start with dots', async () => {
  withImage(encodeURI('..絵 1/a.png'));
  expect(await pictureOf(await loadModel(join(root, 'shortcut', 'image.gltf')))).toBe(CONTENT);
});

const testOnLinux = process.platform === 'linux' ? test : test.skip;

testOnLinux('a link whose real path is too long to resolve is not followed', async () => {
  const long = 'd'.repeat(250);
  const routes = Array.from({ length: 18 }, (_, depth) => 'l/'.repeat(depth));
  for (const route of routes) {
    mkdirSync(join(folder, route, long));
    symlinkSync(long, join(folder, route, 'l'));
  }
  const uri = `${routes.at(-1)}a.png`;
  symlinkSync(OUTSIDE, join(folder, uri));
  try {
    await expect(loadModel(withBuffer(uri))).rejects.toMatchObject(refusal('FILE_ACCESS', /outside its own folder/));
    expect(await pictureOf(await loadModel(withImage(uri), { allowOutsideFiles: true }))).toBe(CONTENT);
  } finally {
    // Only through the links are the deepest folders in reach.
    for (const route of routes.toReversed()) rmSync(join(folder, route, long), { recursive: true });
  }
});

test('no URL is opened, even where outside files are allowed', async () => {
  let connections = 0;
  const server = createServer((_, response) => response.end(CONTENT)).on('connection', () => connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `127.0.0.1:${server.address().port}/a.png`;
  try {
    for (const uri of [
      `http://${address}`,
      `HTTPS://${address}`,
      `//${address}`,
      `\\\\${address}`,
      `%2F%2F${address}`,
      pathToFileURL(OUTSIDE).href,
    ]) {
      const never = refusal('FILE_ACCESS', /URLs are never opened/);
      await expect(loadModel(withBuffer(uri), { allowOutsideFiles: true })).rejects.toMatchObject(never);
      await expect(pictureOf(await loadModel(withImage(uri), { allowOutsideFiles: true }))).rejects.toMatchObject(
        never,
      );
    }
    expect(connections).toBe(0);
  } finally {
    server.close();
  }
});

test.each(PATHS)(
  "a PMX's texture, a Blockbench project's and a manifest's profile are not taken from %s",
  async (path) => {
    const surface = { vertices: [{ at: [0, 0, 0] }], faces: [0, 0, 0], materials: [{ texture: 0 }] };
    const file = writeFile(folder, 'doll.pmx', pmxFile({ ...surface, textures: [path] }));
    writeFile(folder, 'doll.mmd.json', { ragdoll: `pack:${path}` });
    const doll = await loadModel(file);
    expect([textureOf(doll), doll.getData().files]).toEqual([null, [file, join(folder, 'doll.mmd.json')]]);
    await expect(loadModelProfile(doll)).rejects.toMatchObject(refusal('FILE_ACCESS', /leads outside/));
    expect(await pictureOf(await loadModel(file, { allowOutsideFiles: true }))).toBe(CONTENT);

    const textures = [{ source: path, path, relative_path: path }];
    const project = await loadModel(writeFile(folder, 'a.bbmodel', { ...PROJECTS[1], textures }));
    const { material } = project.getMeshes().find((mesh) => mesh.material);
    await expect(material.baseColorTexture.image.read()).rejects.toThrow(/not embedded/);
  },
);
