/** Counters, back to back: errors above the axis and clean bits below, each on a log scale. */
import { count } from '../ui/format.ts';
import type { Frame, Histogram } from '../work/decoding.ts';
import { fill, type Surface, setFont, stroke } from './surface.ts';

/** The tallest bars of a whole decoding, so that the scales hold still from step to step. */
export type Peaks = Record<keyof Histogram, number>;

export function drawHistogram(surface: Surface, frame: Frame, peaks: Peaks): void {
  const { context, width, height, em, colours } = surface;
  const bins = frame.histogram.errors.length;
  const [left, top, bottom] = [3.4 * em, 1.3 * em, height - 1.4 * em];
  const axis = top + 0.42 * (bottom - top);
  const bin = (width - left - 0.5 * em) / bins;
  const x = (counter: number) => left + Math.max(0, Math.min(counter, bins)) * bin;
  const reach = { errors: top - axis, clean: bottom - axis };
  const y = (side: keyof Histogram, n: number) =>
    (reach[side] * Math.log(3 * n)) / Math.log(3.6 * Math.max(peaks[side], 3));
  const label = (text: string, colour: string, align: CanvasTextAlign, at: [number, number]) => {
    setFont(context, em, colour);
    context.textAlign = align;
    context.fillText(text, ...at);
  };

  const { step } = frame;
  if (step) {
    const shade = (from: number, to: number, colour: string, alpha: number) => {
      context.globalAlpha = alpha;
      context.fillStyle = colour;
      context.fillRect(x(from), top, x(to) - x(from), bottom - top);
      context.globalAlpha = 1;
    };
    shade(step.threshold, bins, colours.blue, 0.1);
    shade(step.threshold - step.gap, step.threshold, colours.gray, 0.55);
  }

  for (const side of ['errors', 'clean'] as const) {
    context.beginPath();
    for (let n = 1; n <= peaks[side]; n *= 10) {
      context.moveTo(left, axis + y(side, n));
      context.lineTo(x(bins), axis + y(side, n));
      label(count(n), colours.muted, 'right', [left - 4, axis + y(side, n)]);
    }
    stroke(context, colours.line, 0.5);

    const gap = bin > 5 ? Math.max(1, bin / 10) : 0;
    const bars = (histogram: Histogram, alpha: number) => {
      context.beginPath();
      histogram[side].forEach((n, counter) => {
        if (n) context.rect(x(counter) + gap / 2, axis, bin - gap, y(side, n));
      });
      context.globalAlpha = alpha;
      fill(context, side === 'errors' ? colours.orange : colours.slate);
      context.globalAlpha = 1;
    };
    bars(frame.histogram, frame.candidates ? 0.25 : 1);
    if (frame.candidates) bars(frame.candidates, 1);

    // A toy's bars are wide enough to carry their counts.
    (frame.candidates ?? frame.histogram)[side].forEach((n, counter) => {
      if (!n || bin < 2 * em) return;
      const colour = side === 'errors' ? '#000' : colours.surface;
      label(count(n), colour, 'center', [
        x(counter + 0.5),
        axis + Math.sign(reach[side]) * 0.7 * em,
      ]);
    });
  }
  context.fillStyle = colours.ink;
  context.fillRect(left, axis - 0.5, x(bins) - left, 1);

  label('errors', colours.ink, 'left', [left + 4, top + 0.8 * em]);
  label('clean bits', colours.ink, 'right', [x(bins) - 4, bottom - 0.8 * em]);
  const every = [1, 10, 20].find((n) => n * bin > 2 * em) ?? 40;
  for (let counter = 0; counter < bins; counter += every) {
    label(`${counter}`, colours.muted, 'center', [x(counter + 0.5), bottom + 0.8 * em]);
  }

  if (!step) return;
  const at = x(step.threshold);
  context.fillStyle = colours.blue;
  context.fillRect(at - 1, 0, 2, bottom);
  const fits = at + 6.5 * em < width;
  label(`threshold ${step.threshold}`, colours.blue, fits ? 'left' : 'right', [
    at + (fits ? 5 : -5),
    0.6 * em,
  ]);
  if (step.gap) label('gray band', colours.muted, 'right', [at - (fits ? 5 : 6.8 * em), 0.6 * em]);
}
