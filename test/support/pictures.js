/** Models of coloured cards, whose pictures are easy to foretell, and ways to read those pictures. */
const { PNG } = require('pngjs');
const { KeyframeSampler, Model, Skeleton } = require('tumblebone');

const [RED, GREEN, BLUE] = [0, 1, 2].map((channel) => [0, 1, 2, 3].map((i) => Number(i === channel || i === 3)));

/** A rectangle that faces +z, with its image upright. */
function card({
  box: [left, bottom, right, top] = [-0.5, 0, 0.5, 1],
  z = 0,
  colour = RED,
  image,
  texture,
  ...material
} = {}) {
  const baseColorTexture = image && {
    image: { name: 'picture', read: async () => ({ mimeType: 'image/x-test', bytes: image }) },
    ...{ texCoord: 0, wrap: ['repeat', 'repeat'], filter: 'nearest', scale: [1, 1], rotation: 0, offset: [0, 0] },
    ...texture,
  };
  return {
    bone: 0,
    positions: Float32Array.of(left, bottom, z, right, bottom, z, right, top, z, left, top, z),
    triangles: Uint32Array.of(0, 1, 2, 0, 2, 3),
    skinning: null,
    attributes: new Map([['TEXCOORD_0', { size: 2, values: Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0) }]]),
    material: {
      baseColorFactor: image ? [1, 1, 1, 1] : colour,
      baseColorTexture: baseColorTexture ?? null,
      ...{ alphaMode: 'OPAQUE', alphaCutoff: 0.5, doubleSided: false },
      ...material,
    },
  };
}

/** Each clip is a list of places for the one bone, a second apart. */
function cardModel(meshes, { clips = {}, bone = {}, parts } = {}) {
  const model = new Model(new Skeleton([{ name: 'root', ...bone }]), meshes, null, parts);
  for (const [name, places] of Object.entries(clips)) {
    const curve = {
      interpolation: 'LINEAR',
      times: Float32Array.from(places.keys()),
      values: Float32Array.from(places.flat()),
    };
    const keyframes = { duration: places.length - 1, channels: [{ bone: 0, path: 'translation', ...curve }] };
    model.getAnimations().register(name, KeyframeSampler, keyframes);
  }
  return model;
}

/** Red and green above, and blue and a clear red below. */
function quarters(side = 2) {
  const data = Buffer.alloc(4 * side * side);
  for (let pixel = 0; pixel < side * side; pixel++) {
    const quarter = Number(pixel % side >= side / 2) + 2 * Number(pixel >= (side * side) / 2);
    data.set(
      [RED, GREEN, BLUE, [1, 0, 0, 0]][quarter].map((value) => 255 * value),
      4 * pixel,
    );
  }
  return { width: side, height: side, data };
}

const pngOf = (bitmap) => PNG.sync.write(Object.assign(new PNG(), bitmap));

/** Backgrounds, shadows and labels are all near enough to grey. */
function hueOf(red, green, blue) {
  const least = Math.min(red, green, blue);
  const [r, g, b] = [red, green, blue].map((value) => value - least > 70);
  return r && b ? 'magenta' : r ? 'red' : b ? 'blue' : g ? 'green' : 'grey';
}

class Picture {
  constructor(png) {
    Object.assign(this, PNG.sync.read(Buffer.from(png)));
  }

  at(x, y) {
    const start = 4 * (Math.round(y) * this.width + Math.round(x));
    return [...this.data.subarray(start, start + 3)];
  }

  hueAt(x, y) {
    return hueOf(...this.at(x, y));
  }

  /** Where a hue is in a part of the picture, measured from that part's corner. */
  find(hue, { left = 0, top = 0, size } = {}) {
    const { data, width, height } = this;
    const found = { count: 0, left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
    for (let y = 0; y < (size ?? height); y++) {
      for (let x = 0; x < (size ?? width); x++) {
        const at = 4 * ((top + y) * width + left + x);
        if (hueOf(data[at], data[at + 1], data[at + 2]) !== hue) continue;
        found.count++;
        if (x < found.left) found.left = x;
        if (x >= found.right) found.right = x + 1;
        if (y < found.top) found.top = y;
        found.bottom = y + 1;
      }
    }
    return { ...found, width: found.right - found.left, height: found.bottom - found.top };
  }
}

module.exports = { GREEN, BLUE, card, cardModel, quarters, pngOf, Picture };
