/** Strings of bits as pictures, read like text: left to right, then down. */
import { weightOf } from '../bits.ts';
import type { Colour } from '../ui/theme.ts';
import { circle, drawShades, type Extent, fill, type Surface, stroke } from './surface.ts';

export interface BitStyle {
  colour: Colour;
  /** A bit to draw a ring around. */
  ringed?: number | undefined;
}

/** Cells that are nearly square and fill the picture.  */
function gridFor({ width, height }: Extent, length: number) {
  const rows = Math.sqrt((length * height) / width);
  const columns = Math.ceil(length / Math.max(1, Math.round(rows)));
  return { columns, across: width / columns, down: height / Math.ceil(length / columns) };
}

export function bitAt(size: Extent, length: number, x: number, y: number): number {
  const { columns, across, down } = gridFor(size, length);
  return Math.max(0, Math.min(length - 1, Math.floor(y / down) * columns + Math.floor(x / across)));
}

export function drawBits(surface: Surface, bits: Uint8Array, { colour, ringed }: BitStyle): void {
  const { context, width, height, colours } = surface;
  const { columns, across, down } = gridFor(surface, bits.length);
  const centre = (i: number) =>
    [((i % columns) + 0.5) * across, (Math.floor(i / columns) + 0.5) * down] as const;

  if (across >= 8) {
    bits.forEach((bit, i) => {
      const [x, y] = centre(i);
      context.beginPath();
      context.roundRect(x - across / 2 + 1, y - down / 2 + 1, across - 2, down - 2, 2);
      fill(context, bit ? colours[colour] : colours.well);
    });
  } else {
    context.fillStyle = colours.well;
    context.fillRect(0, 0, width, height);
    const weight = weightOf(bits);
    if (weight * 40 > bits.length) {
      drawShades(surface, { x: 0, y: 0, width, height }, bits, {
        columns,
        colour: colours[colour],
        opacity: Math.sign,
      });
    } else {
      // The ones of a sparse polynomial would be specks at their true size.
      const radius = Math.max(across / 2, weight === 1 ? 5 : 2);
      const inside = (at: number, end: number) => Math.max(radius, Math.min(end - radius, at));
      context.beginPath();
      for (let i = bits.indexOf(1); i >= 0; i = bits.indexOf(1, i + 1)) {
        const [x, y] = centre(i);
        circle(context, inside(x, width), inside(y, height), radius);
      }
      fill(context, colours[colour]);
    }
  }

  if (ringed === undefined) return;
  context.beginPath();
  circle(context, ...centre(ringed), 10);
  stroke(context, colours.surface, 9);
  stroke(context, colours.red, 4);
}
