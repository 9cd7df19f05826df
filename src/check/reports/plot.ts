/** An SVG of quantities against time, with their bounds and the moment of failure. */
import { range } from '../../base/lists';
import { ANGLE, DEGREE } from '../../base/units';
import { type Quantity, shownUnit } from '../quantity';
import { isAngular } from '../reading/dimensions';
import { escapeMarkup } from './markup';

export interface Chart {
  readonly name: string;
  readonly quantity: Quantity;
  /** For a vector, one for each axis. */
  readonly bounds: readonly number[];
  /** The values are null where there was nothing to read. */
  readonly points: { readonly seconds: number; readonly values: readonly number[] | null }[];
}

const [WIDTH, LEFT, RIGHT] = [900, 90, 880];
const [LINE_HEIGHT, LINE_LENGTH] = [18, 112];
const [CHART_HEIGHT, CHART_GAP] = [150, 60];
const AXIS_COLOURS = ['#d55e00', '#009e73', '#0072b2'];
const [INK, GRID, ALARM] = ['#222', '#e2e2e2', '#c00'];

function label(x: number, y: number, text: string, style = ''): string {
  return `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" ${style}>${escapeMarkup(text)}</text>`;
}

function stroke(path: string, colour: string, style = ''): string {
  return `<path d="${path}" fill="none" stroke="${colour}" ${style}/>`;
}

/** Round values that cover the span. */
function gridOver(low: number, high: number, count: number): number[] {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(low / step);
  return range(Math.floor(high / step + 1e-9) - first + 1).map((i) => Number(((first + i) * step).toPrecision(12)));
}

function drawChart({ name, quantity, bounds, points }: Chart, top: number, xOf: (seconds: number) => number): string[] {
  const dimension = quantity.type === 'rotation' ? ANGLE : 'dimension' in quantity ? quantity.dimension : null;
  const unit = dimension && isAngular(dimension) ? DEGREE : 1;
  const words = quantity.type === 'flag' ? ['false', 'true'] : quantity.type === 'choice' ? quantity.choices : null;
  const all = [...(words?.keys() ?? bounds), ...points.flatMap(({ values }) => values ?? [])].filter(Number.isFinite);
  const [least, most] = all.length === 0 ? [0, 0] : [Math.min(...all) / unit, Math.max(...all) / unit];
  const margin = Math.max(0.08 * (most - least), 1e-4, 1e-9 * Math.abs(most));
  const yOf = (shown: number): number => top + (CHART_HEIGHT * (most + margin - shown)) / (most - least + 2 * margin);
  const across = (shown: number): string => `M${LEFT} ${yOf(shown).toFixed(1)}H${RIGHT}`;
  const colours = quantity.type === 'vector' ? AXIS_COLOURS : [AXIS_COLOURS[2]];

  const levels = words
    ? gridOver(0, Math.max(1, most), Math.min(8, Math.max(1, most)))
    : gridOver(least - margin, most + margin, 5);
  const curves = colours.map((colour, axis) => {
    const isDrawn = points.map(({ values }) => Number.isFinite(values?.[axis]));
    const path = points.map(({ seconds, values }, i) =>
      values && isDrawn[i]
        ? `${isDrawn[i - 1] ? 'L' : 'M'}${xOf(seconds).toFixed(1)} ${yOf(values[axis] / unit).toFixed(1)}`
        : '',
    );
    return stroke(path.join(''), colour, 'stroke-width="1.6"');
  });
  return [
    label(LEFT, top - 8, dimension?.unit ? `${name} (${shownUnit(dimension)})` : name, 'font-weight="bold"'),
    ...(colours.length > 1 ? colours : []).map((colour, i) =>
      label(RIGHT - 50 + 20 * i, top - 8, 'xyz'[i], `fill="${colour}"`),
    ),
    ...levels.flatMap((level) => [
      stroke(across(level), GRID),
      label(LEFT - 6, yOf(level) + 4, words?.[level] ?? String(level), 'text-anchor="end"'),
    ]),
    ...bounds.map((bound, i) =>
      stroke(across(bound / unit), colours.length > 1 ? colours[i] : INK, 'stroke-dasharray="5 4"'),
    ),
    ...curves,
  ];
}

export function drawPlot(
  caption: readonly string[],
  charts: readonly Chart[],
  duration: number,
  failure: number | null,
): string {
  const lines = caption.flatMap(
    (line) => line.match(new RegExp(`.{1,${LINE_LENGTH}}(?:\\s|$)|.{1,${LINE_LENGTH}}`, 'gu')) ?? [],
  );
  const xOf = (seconds: number): number => LEFT + ((RIGHT - LEFT) * seconds) / duration;
  const topOf = (chart: number): number => LINE_HEIGHT * lines.length + 50 + chart * (CHART_HEIGHT + CHART_GAP);
  const drawn = charts.flatMap((chart, i) => {
    const upright = (seconds: number): string => `M${xOf(seconds).toFixed(1)} ${topOf(i)}v${CHART_HEIGHT}`;
    return [
      ...gridOver(0, duration, 8).flatMap((seconds) => [
        stroke(upright(seconds), GRID),
        label(xOf(seconds), topOf(i) + CHART_HEIGHT + 16, `${seconds} s`, 'text-anchor="middle"'),
      ]),
      ...drawChart(chart, topOf(i), xOf),
      ...(failure === null ? [] : [stroke(upright(failure), ALARM, 'stroke-width="1.5"')]),
    ];
  });
  const height = topOf(charts.length) - 25;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" font-family="monospace" font-size="12.5" fill="${INK}">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...lines.map((line, i) =>
      label(16, 24 + LINE_HEIGHT * i, line, `xml:space="preserve"${i === 0 ? ` fill="${ALARM}"` : ''}`),
    ),
    ...drawn,
    '</svg>\n',
  ].join('\n');
}
