const { cpSync } = require('node:fs');
const { jobSceneries } = require('../../dist/src/cli/job-sceneries');
const { GltfFile } = require('../support/files/gltf-file');
const { projectForEachTest } = require('../support/jobs');
const { mannequinBytes } = require('../support/mannequins');
const { Picture } = require('../support/pictures');
const { tumblebone } = require('../support/programs');

let project;
projectForEachTest(['a.glb'], (made) => (project = made), mannequinBytes);

const FILE = 'out/a/ragdoll_000.glb';

test("a job's take is drawn on its own ledge, and not under the floor", async () => {
  await project.bake({ models: 'a.glb', sceneries: { type: 'ledge', height: 1 } });
  cpSync(project.path(FILE), project.path('moved.glb'));
  const sunkIn = (file) => {
    tumblebone('preview', project.path(file), '-o', project.path('sheet.png'), '--size', '96', '--columns', '2');
    return new Picture(project.read('sheet.png')).find('magenta').count > 0;
  };
  expect([sunkIn(FILE), sunkIn('moved.glb')]).toEqual([false, true]);
});

test('a mesh must be named, and a manifest that is not ours is passed over', async () => {
  const floor = new GltfFile();
  floor.node({
    mesh: floor.mesh({ attributes: { POSITION: floor.accessor('VEC3', [-20, 0, -20, 0, 0, 20, 20, 0, -20]) } }),
  });
  project.write('sets/floor.gltf', floor.bytes());
  await project.bake({ models: 'a.glb', sceneries: { type: 'mesh', file: 'sets/floor.gltf', start: [0, 1, 0] } });
  const find = (...scenery) => jobSceneries(project.path(FILE), { scenery: scenery.map((name) => project.path(name)) });
  expect((await find()).lacking).toEqual(['sets/floor.gltf']);
  expect((await find('sets/floor.gltf')).sceneries.get('ragdoll_000').triangles).toHaveLength(3);
  await expect(find('a.glb')).rejects.toThrow(/No take of this file/);
  project.write('out/manifest.json', { name: 'A web app' });
  expect(await find()).toEqual({ lacking: [] });
});
