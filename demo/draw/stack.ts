/** Polynomials one under another, with time running down. */
import type { Colour } from '../ui/theme.ts';
import type { Stack } from '../work/inversion.ts';
import { asShade, drawShades, type Surface } from './surface.ts';

/** Fades the rows after `current`, and outlines that one. */
export function markRow(
  { context, width, height, colours }: Surface,
  rows: number,
  current: number,
) {
  const row = height / rows;
  context.globalAlpha = 0.7;
  context.fillStyle = colours.surface;
  context.fillRect(0, (current + 1) * row, width, height);
  context.globalAlpha = 1;
  context.strokeStyle = colours.ink;
  context.lineWidth = row < 6 ? 1 : 1.5;
  context.strokeRect(0.75, current * row + 0.75, width - 1.5, Math.max(row - 1.5, 1));
}

export function drawStack(
  surface: Surface,
  { shades, columns }: Stack,
  current: number,
  colour: Colour,
) {
  const { context, width, height, colours } = surface;
  const rows = shades.length / columns;
  const [across, down] = [width / columns, height / rows];
  if (Math.min(across, down) < 4) {
    context.fillStyle = colours.well;
    context.fillRect(0, 0, width, height);
    drawShades(surface, { x: 0, y: 0, width, height }, shades, {
      columns,
      colour: colours[colour],
      opacity: asShade,
    });
  } else {
    // Cells that are large enough to count are single bits, and stand apart.
    const inset = Math.max(0.5, (down - 1.6 * across) / 2);
    const snap = (length: number) => Math.round(length * surface.density) / surface.density;
    const cells = (ones: boolean) => {
      context.fillStyle = ones ? colours[colour] : colours.well;
      shades.forEach((shade, i) => {
        if (shade > 0 !== ones) return;
        const [left, y] = [snap((i % columns) * across), Math.floor(i / columns) * down];
        const top = snap(y + inset);
        context.fillRect(
          left,
          top,
          snap(((i % columns) + 1) * across) - left - 1,
          snap(y + down - inset) - top,
        );
      });
    };
    cells(false);
    cells(true);
  }
  markRow(surface, rows, current);
}
