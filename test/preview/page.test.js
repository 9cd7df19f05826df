const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { autoProfile, KeyframeSampler, loadModel, makeViewerPage } = require('tumblebone');
const { CHROMIUM, launchChromium } = require('../support/chromium');
const { hasShared, scratchFolder, sharedFile } = require('../support/environment');
const { loadMannequin } = require('../support/mannequins');
const { card, cardModel, Picture, pngOf, quarters } = require('../support/pictures');

const HERE = [0, 0, 0];
const MARKUP = '</script><img src=x onerror="document.title=1"><!-- $& \u2028 歩く';

test('names are not written out in the page', async () => {
  const { html, takes } = await makeViewerPage(cardModel([card()], { clips: { [MARKUP]: [HERE] } }), { title: MARKUP });
  expect(takes).toEqual([{ clip: MARKUP, duration: 0 }]);
  expect(html.includes('onerror')).toBe(false);
});

test('a clip of absurd length is refused', async () => {
  const model = cardModel([card()]);
  model.getAnimations().register('age', KeyframeSampler, { duration: 1e12, channels: [] });
  await expect(makeViewerPage(model)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
});

(CHROMIUM === undefined ? describe.skip : describe)('in Chromium', () => {
  const file = join(scratchFolder(), 'view.html');
  let browser;
  let page;
  let faults;

  beforeAll(async () => {
    browser = await launchChromium();
    page = await browser.newPage({ viewport: { width: 360, height: 560 }, reducedMotion: 'reduce' });
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('request', (request) => /^(data:|file:.*view\.html$)/.test(request.url()) || faults.push(request.url()));
  });
  afterAll(() => browser.close());
  afterEach(() => expect(faults).toEqual([]));

  const drawn = () => page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
  const text = async (id) => drawn().then(() => page.textContent(`#${id}`));
  const look = async () =>
    drawn().then(async () => new Picture(await page.screenshot({ clip: await page.locator('#view').boundingBox() })));
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };

  async function open(model, options) {
    faults = [];
    writeFileSync(file, (await makeViewerPage(model, options)).html);
    await page.goto(pathToFileURL(file).href);
    await page.waitForSelector('#status:not(:has-text("Loading"))', { state: 'attached' });
    expect(await text('status')).toBe('');
  }

  test("shows each take's own scenery", async () => {
    const sceneries = new Map([['walled', { ...card({ box: [-9, 0, 9, 9], z: 0.5 }), groundLevel: 0 }]]);
    await open(cardModel([card()], { clips: { walled: [HERE], bare: [HERE] } }), { view: 'front', sceneries });
    const greenOfMiddle = (picture) => picture.at(picture.width / 2, picture.height / 2)[1];
    const veiled = greenOfMiddle(await look());
    await page.selectOption('#takes', { index: 1 });
    expect(veiled - greenOfMiddle(await look())).toBeGreaterThan(50);
  });

  describe('a card that slides', () => {
    beforeAll(() => {
      const mesh = card({ box: [-0.2, 0, 0.2, 1], image: pngOf(quarters()), alphaMode: 'MASK', doubleSided: true });
      const clips = { slide: [HERE, [0.4, 0, 0]], [MARKUP]: [HERE, HERE, HERE] };
      return open(cardModel([mesh], { clips }), { title: MARKUP, view: 'front' });
    });

    test('has its texture upright, with its hole', async () => {
      const picture = await look();
      const [red, green, blue] = ['red', 'green', 'blue'].map((hue) => picture.find(hue));
      expect(red.right).toBeLessThanOrEqual(green.left + 1);
      expect(red.bottom).toBeLessThanOrEqual(blue.top + 1);
      expect(green.count).toBeGreaterThan(500);
    });

    test('lists its takes by their names, as text', async () => {
      expect(await page.locator('#takes option').allTextContents()).toEqual(['slide', MARKUP]);
      expect([await text('title'), await page.locator('img').count()]).toEqual([MARKUP, 0]);
      await page.selectOption('#takes', { index: 1 });
      expect(await text('time')).toBe('0.00 / 2.00 s');
      await press('ArrowUp', 'ArrowUp');
      expect(await text('time')).toBe('0.00 / 1.00 s');
    });

    test('is scrubbed to where its clip puts it', async () => {
      const start = (await look()).find('red');
      await page.fill('#scrub', '0.5');
      const middle = (await look()).find('red');
      expect(Math.abs(middle.left - start.left - start.width)).toBeLessThanOrEqual(2);
      await press('ArrowRight', 'ArrowRight', 'ArrowRight');
      expect(await text('time')).toBe('0.60 / 1.00 s');
    });

    test('plays, and stops at its end unless it loops', async () => {
      await press('End', 'ArrowLeft', 'Space');
      await page.waitForSelector('#time:text-matches("^0.[0-8]")');
      expect(await text('play')).toBe('Pause');
      await page.click('#loop');
      await page.waitForSelector('#play:text("Play")');
      expect(await text('time')).toBe('1.00 / 1.00 s');
    });

    test('is orbited by the mouse and by keys, and the view is reset', async () => {
      const isFromBehind = async () => look().then((picture) => picture.find('red').left > picture.find('green').left);
      const { height } = await page.locator('#view').boundingBox();
      await page.mouse.move(20, 50);
      await page.mouse.down();
      await page.mouse.move(20 + height / 2, 50);
      await page.mouse.up();
      expect(await isFromBehind()).toBe(true);
      await press('r');
      const before = (await look()).find('red');
      expect(await isFromBehind()).toBe(false);
      await press('a', 'a', 'a', 'a', 'a', '+');
      const after = (await look()).find('red');
      expect([after.width < before.width, after.height > before.height]).toEqual([true, true]);
    });
  });

  test('morphs play, on a skin that is mirrored and has five joints to a vertex', async () => {
    const identity = Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
    const widen = new Map([
      ['POSITION', { size: 3, values: Float32Array.of(-0.2, 0, 0, 0.2, 0, 0, 0.2, 0, 0, -0.2, 0, 0) }],
    ]);
    const skin = { bones: Int32Array.of(0), inverseBinds: identity };
    const skinning = { skin, influences: 5, joints: new Uint16Array(20), weights: new Float32Array(20).fill(0.2) };
    const mesh = { ...card({ box: [-0.2, 0, 0.2, 1] }), skinning, morphTargets: [{ morph: 0, deltas: widen }] };
    const model = cardModel([mesh], { bone: { scale: [-1, 1, 1] }, parts: { morphs: [{ name: 'wide' }] } });
    const curve = { interpolation: 'LINEAR', times: Float32Array.of(0, 1), values: Float32Array.of(0, 1) };
    model.getAnimations().register('widen', KeyframeSampler, {
      duration: 1,
      channels: [],
      morphChannels: [{ firstMorph: 0, count: 1, ...curve }],
    });
    await open(model, { view: 'front' });
    const before = (await look()).find('red');
    await press('End');
    expect(before.width / before.height).toBeCloseTo(0.4, 1);
    expect((await look()).find('red').width / before.width).toBeCloseTo(2, 1);
  });

  test("a character's colliders are switched on, and move with it", async () => {
    const model = await loadMannequin();
    await open(model, { colliders: autoProfile(model), showColliders: false, view: 'side' });
    expect((await look()).find('blue').count).toBe(0);
    await press('c');
    const start = (await look()).find('blue');
    await page.fill('#scrub', '0.25');
    expect(start.count).toBeGreaterThan(300);
    expect(Math.abs((await look()).find('blue').width - start.width)).toBeGreaterThan(5);
  });

  (hasShared ? test : test.skip)('a meshopt-compressed avatar is shown with its WebP texture', async () => {
    await open(await loadModel(sharedFile('gltf/valid-avatar-meshopt.glb')));
    const picture = await look();
    const [red, green, blue] = picture.at(picture.width / 2, 0.38 * picture.height);
    expect(blue).toBeGreaterThan(Math.max(red, green) + 15);
  });
});
