/** The page's frame. Nothing in it comes from a model but the show, which is base64. */
import { policyHash } from '../../base/content-policy';
import { STYLE } from './style';
import type { Viewer } from './viewer';

const START = "import 'viewer';";

export function pageMarkup({ scriptUrl, threeLicence }: Viewer, show: string): string {
  const importMap = JSON.stringify({ imports: { viewer: scriptUrl } });
  const policy = `default-src 'none'; img-src data:; style-src ${policyHash(STYLE)}; script-src data: ${policyHash(importMap)} ${policyHash(START)}`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Preview</title>
<style>${STYLE}</style>
<nav>
  <h1 id="title">Preview</h1>
  <label id="count" for="takes">Takes</label>
  <select id="takes" size="2"></select>
  <dl>
    <dt><kbd>Space</kbd><dd>play or pause
    <dt><kbd>←</kbd> <kbd>→</kbd><dd>step a frame
    <dt><kbd>↑</kbd> <kbd>↓</kbd><dd>change take
    <dt><kbd>W</kbd> <kbd>A</kbd> <kbd>S</kbd> <kbd>D</kbd><dd>orbit, or drag
    <dt><kbd>+</kbd> <kbd>−</kbd><dd>zoom, or scroll
    <dt><kbd>R</kbd><dd>reset the view
    <dt><kbd>C</kbd><dd>colliders
  </dl>
</nav>
<main>
  <canvas id="view" role="img" aria-label="The model, playing the chosen take"></canvas>
  <p id="status" role="status">Loading…</p>
  <noscript><p>This page needs JavaScript.</p></noscript>
</main>
<footer>
  <button id="play" type="button">Play</button>
  <input id="scrub" type="range" min="0" step="any" aria-label="Time">
  <span id="time"></span>
  <select id="speed" aria-label="Speed">
    <option value="0.1">0.1×<option value="0.25">0.25×<option value="0.5">0.5×<option value="1" selected>1×<option value="2">2×
  </select>
  <label><input id="loop" type="checkbox" checked> Loop</label>
  <label><input id="colliders" type="checkbox"> Colliders</label>
</footer>
<script id="show" type="text/plain">${show}</script>
<!-- This page holds three.js, under this licence:

${threeLicence}
-->
<script type="importmap">${importMap}</script>
<script type="module">${START}</script>
</html>
`;
}
