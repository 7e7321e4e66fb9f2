/** Every position of the error as a cell, shaded by its counter and marked by its fate. */
import type { Frame } from '../work/decoding.ts';
import { circle, drawShades, type Extent, fill, type Surface, setFont, stroke } from './surface.ts';

export interface View {
  zoom: number;
  /** The position in the middle. */
  at: number;
}

/** Width over height. The stylesheet gives the map the same shape. */
const ASPECT = 1.5;
const clamp = (value: number, min: number, max: number) => Math.max(min, Math.min(max, value));

/** Where the cells lie in a picture of this size. */
export function layOut({ width, height }: Extent, positions: number, { zoom, at }: View) {
  const columns = Math.ceil(Math.sqrt(positions * ASPECT));
  const rows = Math.ceil(positions / columns);
  const [across, down] = [(zoom * width) / columns, (zoom * height) / rows];
  const left = clamp(width / 2 - ((at % columns) + 0.5) * across, width - zoom * width, 0);
  const top = clamp(
    height / 2 - (Math.floor(at / columns) + 0.5) * down,
    height - zoom * height,
    0,
  );
  return {
    columns,
    cell: Math.min(across, down),
    box: { x: left, y: top, width: zoom * width, height: zoom * height },
    centre: (position: number): [number, number] => [
      left + ((position % columns) + 0.5) * across,
      top + (Math.floor(position / columns) + 0.5) * down,
    ],
    positionAt(x: number, y: number) {
      const column = clamp(Math.floor((x - left) / across), 0, columns - 1);
      const row = clamp(Math.floor((y - top) / down), 0, rows - 1);
      return Math.min(row * columns + column, positions - 1);
    },
  };
}

/** From this size on, a cell has room for its counter. */
const LEGIBLE = 17;

export function drawPositionMap(
  surface: Surface,
  frame: Frame,
  counters: Uint8Array,
  view: View,
): void {
  const { context, width, height, colours } = surface;

  const { columns, cell, box, centre, positionAt } = layOut(surface, counters.length, view);
  const d = frame.histogram.errors.length - 1;

  const opacity = (counter: number) => 0.05 + 0.43 * (counter / d) ** 2;
  drawShades(surface, box, counters, { columns, colour: colours.slate, opacity });

  // Marks keep this radius however small the cells are.
  const least = Math.max(2.8, width / 130);
  const size = Math.max(least, 0.42 * cell);
  const mark = (positions: number[], shape: (x: number, y: number) => void) => {
    context.beginPath();
    for (const position of positions) {
      const [x, y] = centre(position);
      if (x > -size && y > -size && x < width + size && y < height + size) shape(x, y);
    }
  };
  const half = Math.max(1.45 * least, cell / 2 - 0.5);
  const square = (x: number, y: number) => context.rect(x - half, y - half, 2 * half, 2 * half);
  mark(frame.gray, square);
  fill(context, colours.gray);
  mark(frame.black, square);
  fill(context, '#000');
  stroke(context, colours.ink, 1);

  const ring = Math.max(size / 4, least / 2.2);
  mark(frame.missed, (x, y) => circle(context, x, y, size - ring / 3));
  fill(context, colours.surface);
  stroke(context, colours.orange, ring);
  mark(frame.right, (x, y) => circle(context, x, y, size));
  fill(context, colours.blue);
  if (frame.black.length) stroke(context, colours.surface, 1);
  const tip = Math.max(1.4 * least, 0.55 * cell);
  mark(frame.wrong, (x, y) => {
    context.moveTo(x - tip, y);
    context.lineTo(x, y - tip);
    context.lineTo(x + tip, y);
    context.lineTo(x, y + tip);
    context.lineTo(x - tip, y);
  });
  fill(context, colours.red);

  if (cell < LEGIBLE) return;
  const filled = new Set([...frame.right, ...frame.wrong]);
  const [missed, black] = [new Set(frame.missed), new Set(frame.black)];
  setFont(context, Math.min(cell * (d > 9 ? 0.46 : 0.6), 28), colours.ink);
  const [first, last] = [positionAt(0, 0), positionAt(width, height)];
  const span = (positionAt(width, 0) % columns) - (first % columns);
  for (let start = first; start <= last; start += columns) {
    for (let p = start; p <= Math.min(start + span, counters.length - 1); p++) {
      const plain = black.has(p) && !missed.has(p) ? '#fff' : colours.ink;
      context.fillStyle = filled.has(p) ? colours.surface : plain;
      context.fillText(`${counters[p]}`, ...centre(p));
    }
  }
}
