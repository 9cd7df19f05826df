import { bindKeys } from './keys.js';
import { decodeImage } from './meshes.js';
import { element, Player } from './player.js';
import { Puppet } from './puppet.js';
import { Theatre } from './theatre.js';
import { unpackShow } from './unpack-show.js';

async function start(): Promise<void> {
  const show = await unpackShow(element('show', HTMLScriptElement).text);
  document.title = element('title', HTMLHeadingElement).textContent = show.title;
  element('count', HTMLLabelElement).textContent = show.takes.length === 1 ? '1 take' : `${show.takes.length} takes`;

  const canvas = element('view', HTMLCanvasElement);
  const puppet = new Puppet(show, await Promise.all(show.images.map(decodeImage)));
  const theatre = new Theatre(canvas, show, puppet);
  const player = new Player(show, puppet, theatre);
  theatre.resetView();
  bindKeys(player, theatre);
  const fit = (): void => {
    theatre.resize(canvas.clientWidth, canvas.clientHeight);
    player.redraw();
  };
  fit();
  addEventListener('resize', fit);
}

const status = element('status', HTMLParagraphElement);
try {
  await start();
  status.textContent = '';
} catch (error) {
  status.textContent = `The preview cannot be shown; it needs WebGL 2. ${error instanceof Error ? error.message : ''}`;
}
