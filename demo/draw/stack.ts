/** Polynomials one under another, with time running down. */
import type { Colour } from '../ui/theme.ts';
import type { Stack } from '../work/inversion.ts';
import { asShade, drawShades, type Surface, setFont } from './surface.ts';

/** The least size of a digit, in pixels. */
const LEGIBLE = 9;

/** Outlines the row `current`, and fades those after it, or hides them for the reader to predict. */
export function markRow(
  { context, width, height, colours }: Surface,
  rows: number,
  current: number,
  hide = false,
) {
  const row = height / rows;
  context.globalAlpha = hide ? 1 : 0.7;
  context.fillStyle = hide ? colours.well : colours.surface;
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
  hide = false,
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
    const size = Math.min(1.1 * across, 0.9 * down, surface.em);
    for (const [i, shade] of size >= LEGIBLE ? shades.entries() : []) {
      setFont(context, size, shade ? colours.surface : colours.muted);
      const [column, row] = [i % columns, Math.floor(i / columns)];
      context.fillText(shade ? '1' : '0', (column + 0.5) * across - 0.5, (row + 0.55) * down);
    }
  }
  markRow(surface, rows, current, hide);
}
