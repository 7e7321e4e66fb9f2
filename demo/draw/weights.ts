/** The syndrome's weight after each step, as bars. Those still to come are left out. */
import { count } from '../ui/format.ts';
import { type Surface, setFont } from './surface.ts';

export function drawWeights(surface: Surface, weights: number[], current: number): void {
  const { context, width, height, em, colours } = surface;
  const slot = width / weights.length;
  const scale = (height - 1.3 * em - 2) / Math.max(1, ...weights);
  const gap = slot > 4 ? Math.max(1, slot / 8) : 0;

  weights.forEach((weight, i) => {
    const bar = 2 + (i <= current ? weight * scale : 0);
    context.globalAlpha = i === current ? 1 : 0.45;
    context.fillStyle = i <= current ? colours.purple : colours.gray;
    context.fillRect(i * slot + gap / 2, height - bar, slot - gap, bar);
    context.globalAlpha = 1;
    if (i === current || (i < current && slot > 2.8 * em)) {
      setFont(context, em, i === current ? colours.ink : colours.muted);
      const middle = Math.max(1.4 * em, Math.min(width - 1.4 * em, (i + 0.5) * slot));
      context.fillText(count(weight), middle, height - bar - 0.6 * em);
    }
  });
}
