/** The coefficients of a polynomial on a circle, and a permutation of them as chords. */
import { circle, fill, type Surface, setFont, stroke } from './surface.ts';

/** More chords than this would only make a solid disc. */
const MAX_CHORDS = 240;
const MAX_LABELLED = 40;

/** The coefficient at i moves to `target[i]`. `ones` are the positions that hold a one, before. */
export function drawCircle(surface: Surface, target: Uint16Array, ones: number[]): void {
  const { context, width, height, em, colours } = surface;
  const r = target.length;
  const few = r <= MAX_LABELLED;
  const dot = few ? Math.min(1.2 * em, (1.2 * Math.min(width, height)) / r) : 3.5;
  const radius = Math.min(width, height) / 2 - dot - 6;
  const point = (i: number): [number, number] => [
    width / 2 + radius * Math.sin((2 * Math.PI * i) / r),
    height / 2 - radius * Math.cos((2 * Math.PI * i) / r),
  ];
  const moved = (i: number) => target[i] ?? 0;
  const chord = (i: number) => {
    context.moveTo(...point(i));
    context.lineTo(...point(moved(i)));
  };

  context.beginPath();
  circle(context, width / 2, height / 2, radius);
  stroke(context, colours.line, 1.5);

  // Short paths are far quicker to fill than one that crosses itself everywhere.
  context.globalAlpha = 0.4;
  for (let i = 0; i < r; i += Math.ceil(r / MAX_CHORDS)) {
    context.beginPath();
    chord(i);
    stroke(context, colours.slate, few ? 1 : 1 / surface.density);
  }
  context.globalAlpha = few ? 1 : 0.6;
  for (const i of ones) {
    context.beginPath();
    chord(i);
    stroke(context, colours.blue, few ? 2.5 : 1 / surface.density);
  }
  context.globalAlpha = 1;

  const after = new Set(ones.map(moved));
  for (const i of few ? ones.filter((one) => moved(one) !== one) : []) {
    const [[x0, y0], [x1, y1]] = [point(i), point(moved(i))];
    const angle = Math.atan2(y0 - y1, x0 - x1);
    context.beginPath();
    for (const [length, turn] of [
      [dot + 1, 0],
      [dot + 15, 0.22],
      [dot + 15, -0.22],
    ] as const) {
      context.lineTo(x1 + length * Math.cos(angle + turn), y1 + length * Math.sin(angle + turn));
    }
    fill(context, colours.blue);
  }

  for (const i of few ? target.keys() : after) {
    context.beginPath();
    circle(context, ...point(i), dot);
    fill(context, after.has(i) ? colours.blue : colours.well);
    if (!few) continue;
    setFont(context, Math.min(1.25 * em, 1.2 * dot), after.has(i) ? colours.surface : colours.ink);
    context.fillText(`${i}`, ...point(i));
  }
  context.beginPath();
  for (const i of ones) circle(context, ...point(i), dot + (few ? 2 : 0));
  stroke(context, colours.orange, few ? 3 : 1.5);
}
