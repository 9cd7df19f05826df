/**
 * A font of pen strokes, for printable ASCII. A stroke is a run of points, each an x and a y of one digit. Descenders
 * reach y = 0, the baseline is 2, small letters reach 7 and capitals 9.
 */
// biome-ignore format: a table
const STROKES: Readonly<Record<string, string>> = {
  A: '022942 1434', B: '02093948473606 3645433202', C: '4839190803123243', D: '02092947442202', E: '49090242 0636',
  F: '490902 0636', G: '48391908031232434525', H: '0209 4249 0646', I: '0222 1219 0929', J: '3933221203',
  K: '0209 4905 1642', L: '090242', M: '0209346962', N: '02094249', O: '120308194958534212', P: '02093948463505',
  Q: '120308194958534212 3451', R: '02093948463505 2542', S: '48391908071635444332 321203', T: '0949 2922',
  U: '090312324349', V: '092249', W: '0912375269', X: '0249 0942', Y: '092549 2522', Z: '09490242',
  a: '17374642 4515040312 123243', b: '0902 0617374643321203', c: '4637170603123243', d: '4942 4637170603123243',
  e: '0545463717060312 1242', f: '39291812 0737', g: '47413010 4637170603123243', h: '0902 0617374642',
  i: '0702 0909', j: '171100 1919', k: '0902 3704 1542', l: '090312', m: '0702 0617273632 3647576662',
  n: '0702 0617374642', o: '120306173746433212', p: '0700 0617374643321203', q: '4740 4637170603123243',
  r: '0702 052737', s: '4717061534433202', t: '19132232 0737', u: '0703123243 4742', v: '072247', w: '0712365267',
  x: '0247 0742', y: '0722 47221000', z: '07470242',
  0: '120308193948433212', 1: '072922 0242', 2: '0819394846030242', 3: '08193948473626 364543321203',
  4: '32390444', 5: '490906364543321203', 6: '39190803123243453606', 7: '094912',
  8: '16070819394847361605031232434536', 9: '12324348391908061545',
  '!': '0904 0202', '"': '0907 2927', '#': '1218 3238 0444 0646', $: '481807163544 443303 2921',
  '%': '0249 0808 4343', '&': '4207081928270403122245', "'": '0907', '(': '29171321', ')': '09171301',
  '*': '2824 0745 0547', '+': '0545 2723', ',': '1201', '-': '0535', '.': '0202', '/': '0139', ':': '0202 0606',
  ';': '1201 1616', '<': '480542', '=': '0444 0646', '>': '084502', '?': '08193948472524 2222',
  '@': '4111020718485753333626242434', '[': '29090121', '\\': '0931', ']': '09292101', '^': '072947', _: '0141',
  '`': '0918', '{': '29181605141221', '|': '0900', '}': '09181625141201', '~': '05163445', ' ': '',
};

const UNKNOWN = '0208484202';
const GAP = 2;

export const BASELINE = 2;

export type Segment = readonly [x0: number, y0: number, x1: number, y1: number];

export interface Lettering {
  readonly segments: readonly Segment[];
  readonly width: number;
}

/** Accents are dropped, and any other character that the font lacks is a box. */
function lettersOf(text: string): string[] {
  return [...text.normalize('NFKD').replace(/\p{M}/gu, '')];
}

function setLetters(letters: readonly string[]): Lettering {
  const segments: Segment[] = [];
  let pen = 0;
  for (const letter of letters) {
    let width = letter === ' ' ? 1 : 0;
    for (const stroke of (STROKES[letter] ?? UNKNOWN).split(' ')) {
      const digits = [...stroke].map(Number);
      for (let at = 2; at < digits.length; at += 2) {
        segments.push([pen + digits[at - 2], digits[at - 1], pen + digits[at], digits[at + 1]]);
        width = Math.max(width, digits[at - 2], digits[at]);
      }
    }
    pen += width + GAP;
  }
  return { segments, width: pen - GAP };
}

/** Text that is too wide loses its middle, since names often differ only at their ends. */
export function letter(text: string, maxWidth: number): Lettering {
  const letters = lettersOf(text);
  const whole = letters.length <= maxWidth ? setLetters(letters) : null;
  if (whole !== null && whole.width <= maxWidth) return whole;
  for (let kept = Math.floor(Math.min(letters.length, maxWidth / GAP) / 2); ; kept--) {
    const cut = setLetters([...letters.slice(0, kept), ...'...', ...letters.slice(letters.length - kept)]);
    if (cut.width <= maxWidth || kept <= 0) return cut;
  }
}
