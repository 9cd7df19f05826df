import type { Show, ShowTake } from '../show.js';
import type { Puppet } from './puppet.js';
import type { Theatre } from './theatre.js';

export function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`The page has no ${id}`);
}

const FRAMES_PER_SECOND = 30;

/** A tab that was hidden comes back where it was. */
const LONGEST_FRAME = 0.25;

/** The clock, and the controls that show it and set it. It draws only when something has changed. */
export class Player {
  readonly #list = element('takes', HTMLSelectElement);
  readonly #playButton = element('play', HTMLButtonElement);
  readonly #scrub = element('scrub', HTMLInputElement);
  readonly #time = element('time', HTMLSpanElement);
  readonly #speed = element('speed', HTMLSelectElement);
  readonly #loop = element('loop', HTMLInputElement);
  readonly #colliders = element('colliders', HTMLInputElement);
  #seconds = 0;
  #isPlaying = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  /** When the last frame of the present run was drawn, in milliseconds. */
  #drawnAt: number | null = null;
  #isFrameDue = false;

  constructor(
    private readonly show: Show,
    private readonly puppet: Puppet,
    private readonly theatre: Theatre,
  ) {
    for (const { name } of show.takes) this.#list.add(Object.assign(new Option(name), { title: name }));
    this.#colliders.disabled = show.colliders.length === 0;
    this.#colliders.checked = show.showColliders && !this.#colliders.disabled;
    this.#list.addEventListener('change', () => this.#choose(this.#list.selectedIndex));
    this.#playButton.addEventListener('click', () => this.togglePlay());
    this.#scrub.addEventListener('input', () => this.seek(this.#scrub.valueAsNumber));
    this.#colliders.addEventListener('change', () => this.redraw());
    theatre.controls.addEventListener('change', () => this.redraw());
    this.#choose(0);
  }

  get #take(): ShowTake {
    return this.show.takes[this.#list.selectedIndex];
  }

  togglePlay(): void {
    this.#isPlaying = !this.#isPlaying;
    if (this.#isPlaying && this.#seconds >= this.#take.duration) this.#seconds = 0;
    this.redraw();
  }

  /** It pauses there. */
  seek(seconds: number): void {
    this.#seconds = Math.min(Math.max(seconds, 0), this.#take.duration);
    this.#isPlaying = false;
    this.redraw();
  }

  stepFrames(count: number): void {
    this.seek((Math.round(this.#seconds * FRAMES_PER_SECOND) + count) / FRAMES_PER_SECOND);
  }

  stepTakes(count: number): void {
    const index = this.#list.selectedIndex + count;
    if (index in this.show.takes) this.#choose(index);
  }

  toggleColliders(): void {
    this.#colliders.click();
  }

  redraw(): void {
    if (!this.#isFrameDue) requestAnimationFrame((now) => this.#draw(now));
    this.#isFrameDue = true;
  }

  #choose(index: number): void {
    // A click with Ctrl held can leave the list with nothing chosen.
    this.#list.selectedIndex = Math.max(index, 0);
    this.#seconds = 0;
    this.puppet.setTake(this.#take);
    this.theatre.setTake(this.#take);
    this.#scrub.max = String(this.#take.duration);
    this.#playButton.disabled = this.#scrub.disabled = this.#take.duration === 0;
    this.redraw();
  }

  #advance(now: number): void {
    const { duration } = this.#take;
    this.#seconds += Math.min((now - (this.#drawnAt ?? now)) / 1000, LONGEST_FRAME) * Number(this.#speed.value);
    if (this.#seconds < duration) return;
    this.#isPlaying = this.#loop.checked;
    this.#seconds = this.#isPlaying ? this.#seconds % duration : duration;
  }

  #draw(now: number): void {
    const { duration } = this.#take;
    if (this.#isPlaying && duration > 0) this.#advance(now);
    const isRunning = this.#isPlaying && duration > 0;
    this.#drawnAt = isRunning ? now : null;
    this.#isFrameDue = false;
    if (isRunning) this.redraw();

    this.#playButton.textContent = isRunning ? 'Pause' : 'Play';
    this.#scrub.valueAsNumber = this.#seconds;
    this.#scrub.ariaValueText = `${this.#seconds.toFixed(2)} seconds`;
    this.#time.textContent = `${this.#seconds.toFixed(2)} / ${duration.toFixed(2)} s`;
    this.puppet.pose(this.#seconds);
    this.puppet.colliders.visible = this.#colliders.checked;
    this.theatre.render();
  }
}
