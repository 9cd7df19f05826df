/** One file that opens from a disk, and asks nothing of the network. */
import { policyHash } from '../../base/content-policy';
import { escapeMarkup } from './markup';
import { playReel, type Reel } from './player';

const STYLE = `
body { max-width: 900px; margin: 1em auto; background: #16181d; color: #e8e8e8; font: 14px monospace; }
canvas { width: 100%; background: #0b0c0f; cursor: grab; touch-action: none; }
svg { width: 100%; height: auto; }
h1 { font-size: 1em; }
p { display: flex; gap: 1em; align-items: center; }
input { flex: 1; }
button { font: inherit; }
#time { min-width: 12em; }
h1, .failed { color: #ff8080; }`;

export function replayPage(caption: readonly string[], reel: Reel, plot: string): string {
  const find = '(id) => document.getElementById(id)';
  const script = `(${playReel})(JSON.parse(document.getElementById('reel').textContent), ${find});`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src ${policyHash(STYLE)}; script-src ${policyHash(script)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${escapeMarkup(caption[0])}</title>
<style>${STYLE}</style>
<h1>${escapeMarkup(caption[0])}</h1>
<canvas id="view" width="900" height="520" role="img" aria-label="The world's shapes. Drag to orbit, and scroll to zoom."></canvas>
<p>
  <button id="play" type="button">Play</button>
  <button id="failure" type="button">Go to the failure</button>
  <input id="scrub" type="range" min="0" max="${reel.frames.length - 1}" aria-label="Frame">
  <span id="time"></span>
</p>
${plot}<script id="reel" type="application/json">${JSON.stringify(reel).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</html>
`;
}
