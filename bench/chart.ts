/** A bar for each baseline of each scene: how many times as fast the embedded engine is. */
import type { Standing } from './standings.js';

const SERIES = [
  { key: 'ratioToBestNpm', label: 'To the fastest npm peer', colour: '#2a6fb0' },
  { key: 'ratioToBox3d', label: 'To official Box3D', colour: '#d9822b' },
] as const;

const [WIDTH, LEFT, TOP, BAR, ROW] = [640, 90, 40, 12, 34];

/** In each of these, the row that is charted starts with this name. */
const CHARTED: Record<string, string> = {
  ragdolls: 'tumblebone embedded',
  worlds: 'tumblebone embedded',
  colliding: 'tumblebone embedded',
  mixed: 'tumblebone embedded',
  rooms: 'tumblebone embedded',
  pile: 'tumblebone embedded',
  pyramid: 'tumblebone embedded',
  mesh: 'tumblebone embedded',
  rays: 'tumblebone embedded, batch',
};

const text = (x: number, y: number, content: string, anchor = 'start'): string =>
  `<text x="${x.toFixed(0)}" y="${y}" text-anchor="${anchor}">${content}</text>`;

const box = (x: number, y: number, width: number, colour: string): string =>
  `<rect x="${x}" y="${y}" width="${width.toFixed(0)}" height="${BAR}" fill="${colour}"/>`;

export function drawChart(scenes: Record<string, object[]>): string {
  const rows = Object.entries(CHARTED).flatMap(([scene, name]) => {
    const row = (scenes[scene] as (Standing & { name: string })[] | undefined)?.find((each) =>
      each.name.startsWith(name),
    );
    return row ? [{ scene, ratios: SERIES.map(({ key }) => row[key]) }] : [];
  });
  const unit = (WIDTH - LEFT - 50) / Math.max(1, ...rows.flatMap(({ ratios }) => ratios.map(Number)));
  const height = TOP + ROW * rows.length + 20;
  const legend = SERIES.flatMap(({ label, colour }, i) => [
    box(LEFT + 200 * i, 12, BAR, colour),
    text(LEFT + 200 * i + 18, 22, label),
  ]);
  const bars = rows.flatMap(({ scene, ratios }, row) => [
    text(LEFT - 8, TOP + ROW * row + 17, scene, 'end'),
    ...ratios.flatMap((ratio, i) => {
      if (ratio === null) return [];
      const y = TOP + ROW * row + (BAR + 1) * i;
      return [box(LEFT, y, ratio * unit, SERIES[i].colour), text(LEFT + ratio * unit + 5, y + 10, ratio.toFixed(1))];
    }),
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" font-family="sans-serif" font-size="12">`,
    '<title>Speed of the embedded engine, as a multiple of others</title>',
    '<rect width="100%" height="100%" fill="white"/>',
    ...legend,
    ...bars,
    `<path d="M${(LEFT + unit).toFixed(0)} ${TOP - 6}V${height - 24}" stroke="black" stroke-dasharray="3"/>`,
    text(LEFT + unit, height - 10, 'equal', 'middle'),
    '</svg>\n',
  ].join('\n');
}
