/** The replay's script. `playReel` is written into the page as text, so it may use nothing else of this program. */

export interface Reel {
  /** The ends are base64 of six floats for each line. */
  readonly layers: readonly { readonly colour: string; readonly ends: string }[];
  readonly frames: readonly {
    readonly tick: number;
    readonly seconds: number;
    readonly layers: readonly number[];
    /** What the failure is about. */
    readonly marks: readonly { readonly name: string; readonly place: readonly number[] }[];
  }[];
  readonly failedFrame: number;
}

/** As much of the DOM as it needs: the types of the whole would leak into the rest of the program. */
interface PageElement {
  value: string;
  textContent: string;
  className: string;
  readonly width: number;
  readonly height: number;
  getContext(type: '2d'): Pen;
  addEventListener(type: string, listener: (event: PageEvent) => void): void;
}

interface PageEvent extends Record<'buttons' | 'movementX' | 'movementY' | 'deltaY', number> {
  preventDefault(): void;
}

interface Pen
  extends Record<'beginPath' | 'stroke' | 'moveTo' | 'lineTo' | 'clearRect', (...values: number[]) => void> {
  strokeStyle: string;
  fillStyle: string;
  font: string;
  fillText(text: string, x: number, y: number): void;
}

export function playReel({ layers, frames, failedFrame }: Reel, find: (id: string) => PageElement): void {
  const [canvas, scrub, button, time] = ['view', 'scrub', 'play', 'time'].map(find);
  const pen = canvas.getContext('2d');
  const ends = layers.map(
    ({ ends }) => new Float32Array(Uint8Array.from(atob(ends), (byte) => byte.charCodeAt(0)).buffer),
  );
  const places = frames.flatMap(({ marks }) => marks.map(({ place }) => place));
  const spans = [0, 1, 2].map((axis) => {
    const along = places.length > 0 ? places.map((place) => place[axis]) : [1];
    return [along.reduce((a, b) => Math.min(a, b)), along.reduce((a, b) => Math.max(a, b))];
  });
  const size = Math.hypot(...spans.map(([low, high]) => high - low));
  // What has flown far is followed, or it would be a speck.
  const isFollowed = size > 20;
  const view = { yaw: 0.5, pitch: 0.35, scale: canvas.height / (isFollowed ? 12 : 1.2 * size + 3) };
  let timer: ReturnType<typeof setTimeout> | undefined;

  function draw(): void {
    const frame = frames[Number(scrub.value)];
    const centre = (isFollowed && frame.marks[0]?.place) || spans.map(([low, high]) => (low + high) / 2);
    const [cosYaw, sinYaw, cosPitch, sinPitch] = [view.yaw, view.pitch].flatMap((angle) => [
      Math.cos(angle),
      Math.sin(angle),
    ]);
    const project = (points: ArrayLike<number>, at: number): [number, number] => {
      const [x, y, z] = [points[at] - centre[0], points[at + 1] - centre[1], points[at + 2] - centre[2]];
      const up = y * cosPitch - (x * sinYaw + z * cosYaw) * sinPitch;
      return [canvas.width / 2 + view.scale * (x * cosYaw - z * sinYaw), canvas.height / 2 - view.scale * up];
    };
    const trace = (points: ArrayLike<number>, colour: string): void => {
      pen.beginPath();
      for (let at = 0; at < points.length; at += 3) pen[at % 6 === 0 ? 'moveTo' : 'lineTo'](...project(points, at));
      pen.strokeStyle = colour;
      pen.stroke();
    };
    pen.clearRect(0, 0, canvas.width, canvas.height);
    for (const layer of frame.layers) trace(ends[layer], layers[layer].colour);
    pen.font = '15px monospace';
    pen.fillStyle = '#f9c';
    for (const { name, place } of frame.marks) {
      const trail = frames.flatMap((each) =>
        each.tick > frame.tick ? [] : each.marks.filter((mark) => mark.name === name),
      );
      trace(
        trail.slice(1).flatMap((mark, i) => [...trail[i].place, ...mark.place]),
        '#f9c',
      );
      pen.fillText(` ${name}`, ...project(place, 0));
    }
    time.textContent = `tick ${frame.tick}, ${frame.seconds.toFixed(3)} s`;
    time.className = frame === frames[failedFrame] ? 'failed' : '';
  }

  function show(index: number, isPlaying: boolean): void {
    const goesOn = isPlaying && index + 1 < frames.length;
    clearTimeout(timer);
    timer = goesOn
      ? setTimeout(() => show(index + 1, true), 1000 * (frames[index + 1].seconds - frames[index].seconds))
      : undefined;
    scrub.value = String(index);
    button.textContent = goesOn ? 'Pause' : 'Play';
    draw();
  }

  button.addEventListener('click', () => {
    const index = Number(scrub.value);
    show(index + 1 === frames.length ? 0 : index, timer === undefined);
  });
  find('failure').addEventListener('click', () => show(failedFrame, false));
  scrub.addEventListener('input', () => show(Number(scrub.value), false));
  canvas.addEventListener('pointermove', ({ buttons, movementX, movementY }) => {
    if (buttons === 0) return;
    view.yaw -= movementX / 200;
    view.pitch = Math.max(-1.57, Math.min(1.57, view.pitch + movementY / 200));
    draw();
  });
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    view.scale *= Math.exp(-event.deltaY / 500);
    draw();
  });
  show(failedFrame, false);
}
