const jpeg = require('jpeg-js');
const { autoProfile, drawContactSheet, loadModel, Model } = require('tumblebone');
const { describeWithShared, sharedFile } = require('../support/environment');
const { loadMannequin } = require('../support/mannequins');
const { BLUE, card, cardModel, GREEN, Picture, pngOf, quarters } = require('../support/pictures');

const SIZE = 96;
const HERE = [0, 0, 0];

async function draw(model, options = {}) {
  const sheet = await drawContactSheet(model, { cellSize: SIZE, view: 'front', ...options });
  const picture = new Picture(sheet.png);
  const cellOf = (column = 0, take = 0) => ({ ...sheet.takes[take].cells[column], size: sheet.cellSize });
  return {
    ...sheet,
    picture,
    find: (hue, column, take) => picture.find(hue, cellOf(column, take)),
    colourAt: (x, y) => picture.at(cellOf().left + x * SIZE, cellOf().top + y * SIZE),
    quarters: () =>
      [0.3, 0.7].flatMap((y) =>
        [0.3, 0.7].map((x) => picture.hueAt(cellOf().left + x * SIZE, cellOf().top + y * SIZE)),
      ),
  };
}

const drawCards = (...cards) => draw(cardModel(cards));

describe('surfaces', () => {
  test('the nearer hides the further, whichever comes first', async () => {
    const [near, far] = [card({ box: [-0.5, 0, 0, 1], z: 0.1, colour: GREEN }), card()];
    expect((await drawCards(near, far)).quarters()).toEqual(['green', 'red', 'green', 'red']);
    expect((await drawCards(far, near)).quarters()).toEqual(['green', 'red', 'green', 'red']);
  });

  test('a square has no crack along its diagonal, and its edges are smoothed', async () => {
    const { count, width, height } = (await drawCards(card())).find('red');
    expect([count, width]).toEqual([width * height, height]);
    const turned = await draw(cardModel([card()], { bone: { rotation: [0, 0, 0.2, 0.98] } }), { ground: -9 });
    const greens = new Set(
      Array.from({ length: SIZE ** 2 }, (_, i) => turned.colourAt((i % SIZE) / SIZE, Math.floor(i / SIZE) / SIZE)[1]),
    );
    expect([...greens].filter((green) => green > 100 && green < 230).length).toBeGreaterThanOrEqual(3);
  });

  test('backs are drawn only if double-sided, and a mirror does not make a front a back', async () => {
    const seen = async (model, view) => (await draw(model, { view })).find('red').count > 0;
    expect(await seen(cardModel([card()]), 'back')).toBe(false);
    expect(await seen(cardModel([card({ doubleSided: true })]), 'back')).toBe(true);
    expect(await seen(cardModel([card()], { bone: { scale: [-1, 1, 1] } }), 'front')).toBe(true);
  });

  const png = pngOf(quarters());
  test.each([
    ['an opaque PNG', { image: png }, 'red green blue red'],
    ['a cut-out', { image: png, alphaMode: 'MASK' }, 'red green blue grey'],
    ['a blend', { image: png, alphaMode: 'BLEND' }, 'red green blue grey'],
    ['a large cut-out', { image: pngOf(quarters(600)), alphaMode: 'MASK' }, 'red green blue grey'],
    ['a JPEG', { image: jpeg.encode(quarters(32), 95).data }, 'red green blue red'],
    ['a repeat', { image: png, texture: { offset: [-0.5, 0] } }, 'green red red blue'],
    ['a clamp', { image: png, texture: { offset: [1, 0], wrap: ['clamp', 'clamp'] } }, 'green green red red'],
    ['a mirror', { image: png, texture: { offset: [0, 1], wrap: ['mirror', 'mirror'] } }, 'blue red red green'],
    ['a turn', { image: png, texture: { rotation: Math.PI / 2 } }, 'blue red red green'],
  ])('texture: %s', async (_, material, hues) => {
    const sheet = await drawCards(card(material));
    expect([sheet.quarters().join(' '), sheet.warnings]).toEqual([hues, []]);
  });

  test('vertex colours tint a mesh', async () => {
    const mesh = card({ colour: [1, 1, 1, 1] });
    mesh.attributes.set('COLOR_0', { size: 4, values: Float32Array.from([BLUE, BLUE, BLUE, BLUE].flat()) });
    expect((await drawCards(mesh)).quarters()).toEqual(['blue', 'blue', 'blue', 'blue']);
  });

  const vast = Buffer.from(png).fill(0x7f, 16, 24);
  test.each([
    ['of another kind', Buffer.from('RIFF....WEBP'), /PNG and JPEG/],
    ['cut short', png.subarray(0, 40), /left out/],
    ['empty', Buffer.alloc(0), /left out/],
    ['vast', vast, /70 million pixels/],
  ])('an image that is %s costs only a warning', async (_, image, problem) => {
    const sheet = await drawCards(card({ image, baseColorFactor: GREEN }));
    expect(sheet.warnings).toEqual([expect.stringMatching(problem)]);
    expect(sheet.quarters()[0]).toBe('green');
  });
});

describe('the ground', () => {
  const sinking = { ragdoll_000: [HERE, [0, -0.25, 0]] };

  test('what is under it is marked, to its depth', async () => {
    const sheet = await draw(cardModel([card({ colour: GREEN })], { clips: sinking }), { columns: 2 });
    expect(sheet.find('magenta', 0).count).toBe(0);
    expect(Math.abs(sheet.find('magenta', 1).height - 0.24 * sheet.find('green', 0).height)).toBeLessThan(1.5);
  });

  test.each([-0.25, 'lowest'])('it can be put at %s', async (ground) => {
    const sheet = await draw(cardModel([card()], { clips: sinking }), { columns: 2, ground });
    expect(sheet.find('magenta', 1).count).toBe(0);
  });

  test('it goes under a figure that was modelled about its middle', async () => {
    expect((await drawCards(card({ box: [-1, -1, 1, 1] }))).find('magenta').count).toBe(0);
  });

  test('it is darker beside feet that touch it than beside feet that hover', async () => {
    const lightBelow = async (ground) => {
      const sheet = await draw(cardModel([card({ z: 0 }), card({ z: -0.2 })]), { view: 'angle', ground });
      const { left, bottom } = sheet.find('red');
      return sheet.colourAt(left / SIZE + 0.65, (bottom - 2) / SIZE)[1];
    };
    expect(await lightBelow(0)).toBeLessThan((await lightBelow(-0.5)) - 5);
  });
});

describe('the camera', () => {
  test('stands still through a short move, which is then seen to scale', async () => {
    const model = cardModel([card({ box: [0, 0, 0.2, 1] })], { clips: { step: [HERE, [0.5, 0, 0]] } });
    const sheet = await draw(model, { columns: 2 });
    const [first, last] = [sheet.find('red', 0), sheet.find('red', 1)];
    expect(Math.abs(last.left - first.left - 0.5 * first.height)).toBeLessThanOrEqual(1);
  });

  test('follows a long one, and keeps the figure whole and large', async () => {
    const sheet = await draw(cardModel([card()], { clips: { flight: [HERE, [40, 25, 0], [90, 0, 0]] } }));
    for (let column = 0; column < 7; column++) {
      const { left, right, top, bottom, height } = sheet.find('red', column);
      expect(Math.min(left, top, SIZE - right, SIZE - bottom)).toBeGreaterThan(2);
      expect(height).toBeGreaterThan(0.7 * SIZE);
    }
  });

  test.each([0.001, 1000])('gives the same picture of a model in units of %d', async (unit) => {
    const at = (scale) => draw(cardModel([card()], { bone: { scale: [scale, scale, scale] } }), { view: 'angle' });
    const [usual, other] = [(await at(1)).picture.data, (await at(unit)).picture.data];
    expect(usual.filter((byte, i) => Math.abs(byte - other[i]) > 1)).toHaveLength(0);
  });
});

describe('clips', () => {
  const [move, pose] = [[HERE, [1, 0, 0]], [HERE]];
  const withClips = (names, places = move) =>
    cardModel([card()], { clips: Object.fromEntries(names.map((name) => [name, places])) });
  const small = { cellSize: 64, columns: 1 };
  const shown = async (names, options) =>
    (await drawContactSheet(withClips(names), { ...small, ...options })).takes.map(({ clip }) => clip);

  test("are the baked ones, or else the model's own, or else the default pose", async () => {
    expect(await shown(['walk', 'ragdoll_000', 'ragdoll_001'])).toEqual(['ragdoll_000', 'ragdoll_001']);
    expect(await shown(['walk', 'run'])).toEqual(['walk', 'run']);
    expect(await shown([])).toEqual([null]);
  });

  test('are chosen by name or pattern, once each', async () => {
    const names = ['a.b', 'aXb', 'a*', 'run', 'aba'];
    expect(await shown(names, { clips: ['run', 'a*b', '*n'] })).toEqual(['run', 'a.b', 'aXb']);
    expect(await shown(names, { clips: ['a*'] })).toEqual(['a*']);
    await expect(shown(names, { clips: ['ab*ba'] })).rejects.toMatchObject({ code: 'UNKNOWN_CLIP' });
    await expect(shown(names, { clips: ['rum'] })).rejects.toThrow('did you mean "run"?');
  });

  test('fill twelve rows, with poses side by side, and the rest are counted', async () => {
    const names = Array.from({ length: 30 }, (_, i) => `ragdoll_${i}`);
    for (const [places, count] of [
      [move, 12],
      [pose, 24],
    ]) {
      const { takes, warnings } = await drawContactSheet(withClips(names, places), { ...small, columns: 2 });
      expect(new Set(takes.map(({ cells }) => cells[0].top)).size).toBe(12);
      expect(warnings).toEqual([expect.stringContaining(`first ${count} of 30 clips`)]);
    }
  });

  test('are shown from start to end, most closely where they move', async () => {
    const { takes } = await drawContactSheet(withClips(['fall'], [HERE, [1, 0, 0], [1, 0, 0], [1, 0, 0]]), {
      cellSize: 64,
      columns: 6,
    });
    // The first second has 0.7 of the spacing for its travel, and a third of the clock's 0.3.
    expect(takes[0].cells.map(({ seconds }) => seconds)).toEqual(
      [0, 0.25, 0.5, 0.75, 1, 3].map((t) => expect.closeTo(t, 5)),
    );
  });

  test('with no length get a row if their formulas move', async () => {
    const model = withClips(['still'], pose);
    const sampler = {
      duration: () => 0,
      sample: (_, seconds, buffer) => buffer.setLocal('root', { translation: [Math.sin(seconds), 0, 0] }),
    };
    model.getAnimations().register('sway', sampler, {});
    const { takes } = await drawContactSheet(model, { ...small, columns: 2 });
    expect(takes.map(({ clip, cells }) => [clip, cells.at(-1).seconds])).toEqual([
      ['sway', 2],
      ['still', 0],
    ]);
  });

  test('have titles in which every ASCII character looks different, and long ones keep both ends', async () => {
    const ascii = Array.from({ length: 94 }, (_, i) => String.fromCharCode(33 + i));
    const long = ['a', 'b'].flatMap((end) => [end + 'x'.repeat(5000), 'x'.repeat(5000) + end]);
    const names = [...ascii, ...long, '歩く'];
    const { takes, picture } = await draw(withClips(names, pose), { cellSize: 64, columns: 10 });
    const titles = takes.map(({ cells: [{ left, top }] }) => {
      const rows = Array.from({ length: 16 }, (_, row) => 4 * ((top - 1 - row) * picture.width + left));
      return rows.map((start) => picture.data.toString('hex', start, start + 4 * 64)).join();
    });
    expect(new Set(titles).size).toBe(names.length);
  });
});

describe('a character', () => {
  test('has its left colliders in blue and its right in orange, each within its bounds', async () => {
    const model = await loadMannequin();
    const profile = autoProfile(model);
    const bodies = profile.bodies.map((body) => ({ ...body, trims: [] }));
    const sheet = await draw(model, { colliders: { ...profile, bodies }, columns: 1, cellSize: 200 });
    const [left, right, middle] = ['blue', 'red', 'green'].map((hue) => sheet.find(hue));
    expect(left.left).toBeGreaterThan(95);
    expect(right.right).toBeLessThan(105);
    expect(Math.abs(Math.max(left.bottom, right.bottom) - middle.top - 200 / 1.15)).toBeLessThan(6);
  });

  test('with no mesh is drawn as its bones', async () => {
    const sheet = await draw(new Model((await loadMannequin()).getSkeleton()));
    const [spine, beside] = [0.5, 0.2].map((x) => sheet.colourAt(x, 0.35)[2]);
    expect(spine).toBeLessThan(beside - 40);
  });
});

test.each([
  [{ columns: 0 }, 'INVALID_ARGUMENT'],
  [{ cellSize: 5000 }, 'INVALID_ARGUMENT'],
  [{ view: 'constructor' }, 'INVALID_ARGUMENT'],
  [{ ground: Number.NaN }, 'INVALID_ARGUMENT'],
  [{ clips: 'walk' }, 'INVALID_ARGUMENT'],
  [{ limit: 0 }, 'INVALID_ARGUMENT'],
  [{ colums: 3 }, 'INVALID_ARGUMENT'],
  [{ cellSize: 2048, columns: 32 }, 'LIMIT_EXCEEDED'],
])('%j is refused', async (options, code) => {
  const model = cardModel([card()], { clips: { walk: [HERE, HERE] } });
  await expect(drawContactSheet(model, options)).rejects.toMatchObject({ code });
});

describeWithShared('real characters', () => {
  test.each([
    ['gltf/CesiumMan.glb', 'blue'],
    ['gltf/Fox.glb', 'red'],
    ['vrm/Godette_vrm_v4.vrm', 'blue'],
    ['blockbench/bettermodel/steve.bbmodel', 'blue'],
  ])('%s shows the %s of its texture', async (file, hue) => {
    const sheet = await draw(await loadModel(sharedFile(file)), { limit: 1, columns: 1, view: 'angle' });
    expect(sheet.find(hue).count).toBeGreaterThan(20);
  });
});
