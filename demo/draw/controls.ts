/** What steers the divsteps: delta as a trace, beside the two control bits of each row. */
import { weightOf } from '../bits.ts';
import { markRow } from './stack.ts';
import { asShade, drawShades, type Surface, stroke } from './surface.ts';

interface Row {
  delta: number;
  swap: Uint8Array;
  add: Uint8Array;
}

export function drawControls(surface: Surface, rows: Row[], current: number, hide: boolean): void {
  const { context, width, height, colours } = surface;
  const lane = Math.min(14, width / 6);
  (['swap', 'add'] as const).forEach((name, i) => {
    const box = { x: width - (2 - i) * (lane + 2), y: 0, width: lane, height };
    const shades = Uint8Array.from(
      rows,
      (row) => (255 * weightOf(row[name])) / (row[name].length || 1),
    );
    context.fillStyle = colours.well;
    context.fillRect(box.x, 0, lane, height);
    const colour = name === 'swap' ? colours.purple : colours.slate;
    drawShades(surface, box, shades, { columns: 1, colour, opacity: asShade });
  });

  // A sparse start sends delta far out. A signed root keeps its later, small moves in view.
  const stretch = (delta: number) => Math.sign(delta) * Math.sqrt(Math.abs(delta));
  const middle = (width - 2 * lane - 8) / 2;
  const scale = (middle - 2) / Math.max(...rows.map(({ delta }) => Math.abs(stretch(delta))));
  context.fillStyle = colours.gray;
  context.fillRect(middle, 0, 1, height);
  context.beginPath();
  rows.forEach(({ delta }, i) => {
    context.lineTo(middle + scale * stretch(delta), ((i + 0.5) * height) / rows.length);
  });
  context.lineJoin = 'round';
  stroke(context, colours.ink, rows.length > 100 ? 1 : 1.75);
  markRow(surface, rows.length, current, hide);
}
