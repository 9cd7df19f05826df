/** Writes a small PMD: a leg with IK, bones that copy others, a morph, and a body on the knee. */
const iconv = require('iconv-lite');

const floats = (...values) => Buffer.from(Float32Array.from(values.flat()).buffer);
const shorts = (...values) => Buffer.from(Int16Array.from(values).buffer);
const longs = (...values) => Buffer.from(Int32Array.from(values).buffer);
const bytes = (...values) => Buffer.from(values);

/** Returns the file in the sections after any of which it may end. */
function pmdSections({ root = 'センター', encoding = 'cp932' } = {}) {
  // MMD pads with 0xfd after the terminator.
  const text = (value, width = 20) =>
    Buffer.concat([iconv.encode(`${value}\0`, encoding), Buffer.alloc(width, 0xfd)], width);
  const bone = (name, parent, at, { tail = 0, type = 0, parameter = 0 } = {}) => [
    text(name),
    shorts(parent, tail),
    bytes(type),
    shorts(parameter),
    floats(at),
  ];
  const vertex = (at) => [floats(at, 0, 0, -1, 0, 0), shorts(1, 2), bytes(75, 0)];
  const bones = [
    bone(root, -1, [0, 0, 0]),
    bone('copy', 0, [1, 10, 0], { type: 5, parameter: 3 }),
    bone('half', 0, [1, 10, 0], { type: 9, tail: 3, parameter: -50 }),
    bone('左足', 0, [1, 10, 0]),
    bone('左ひざ', 3, [1, 5.5, -0.2]),
    bone('左足首', 4, [1, 1, 0]),
    bone('左足ＩＫ', 0, [1, 1, 0], { type: 2 }),
  ];
  const sections = [
    [
      [Buffer.from('Pmd'), floats(1), text('人形'), text('', 256)],
      [longs(3), vertex([0, 0, 0]), vertex([0, 12, 0]), vertex([12, 0, 0]), longs(3), shorts(0, 1, 2)],
      [longs(1), floats(1, 1, 1, 0.5, 5, 0, 0, 0, 0.5, 0.5, 0.5), bytes(0, 1), longs(3), text('a.bmp*b.spa')],
      [shorts(bones.length), bones, shorts(1, 6, 5), bytes(2), shorts(40), floats(0.5), shorts(4, 3)],
      [shorts(2), text('base'), longs(1), bytes(0), longs(2), floats(12, 0, 0)],
      [text('あ'), longs(1), bytes(3), longs(0), floats(0, 0, 6)],
      [bytes(1), shorts(1), bytes(1), text('frame', 50), longs(0)],
    ],
    [bytes(1), text('doll'), text('', 256), bones.map((_, i) => text(`bone${i}`)), text('a'), text('frame', 50)],
    [Buffer.alloc(1000)],
    [
      longs(1),
      text('knee'),
      shorts(4),
      bytes(0),
      shorts(-1),
      bytes(0),
      floats(1, 1, 1, 0, 0.5, 0.2, 0, 0, 0, 1, 0, 0, 0, 0),
      bytes(1),
    ],
    [longs(0)],
  ];
  return sections.map((parts) => Buffer.concat(parts.flat(Infinity)));
}

module.exports = { pmdSections };
