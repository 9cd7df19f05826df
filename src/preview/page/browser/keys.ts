import type { Player } from './player.js';
import type { Theatre } from './theatre.js';

const TURN = Math.PI / 18;
const ZOOM = 0.85;

/** Space presses a button or a box, and a menu needs its arrows. */
function belongsToControl({ target, key }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches(key === ' ' ? 'button, [type=checkbox], #speed' : '#speed');
}

export function bindKeys(player: Player, theatre: Theatre): void {
  const { controls } = theatre;
  const actions = new Map<string, () => void>([
    [' ', () => player.togglePlay()],
    ['arrowleft', () => player.stepFrames(-1)],
    ['arrowright', () => player.stepFrames(1)],
    ['arrowup', () => player.stepTakes(-1)],
    ['arrowdown', () => player.stepTakes(1)],
    ['home', () => player.seek(0)],
    ['end', () => player.seek(Infinity)],
    ['c', () => player.toggleColliders()],
    ['r', () => theatre.resetView()],
    ['a', () => controls.rotateLeft(TURN)],
    ['d', () => controls.rotateLeft(-TURN)],
    ['w', () => controls.rotateUp(TURN)],
    ['s', () => controls.rotateUp(-TURN)],
    ['+', () => controls.dollyIn(ZOOM)],
    ['=', () => controls.dollyIn(ZOOM)],
    ['-', () => controls.dollyIn(1 / ZOOM)],
  ]);
  addEventListener('keydown', (event) => {
    const action = actions.get(event.key.toLowerCase());
    if (action === undefined || event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event)) return;
    event.preventDefault();
    action();
  });
}
