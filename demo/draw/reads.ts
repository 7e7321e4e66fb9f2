/** A run's reads of memory, as a spy on the cache sees them: time runs right, and addresses up. */
import type { Colour } from '../ui/theme.ts';
import type { Rotations } from '../work/rotation.ts';
import { asShade, circle, drawShades, fill, type Surface, setFont, stroke } from './surface.ts';

type Method = Rotations['plain'];

/** `spied` rings the first read of each pass. */
export function drawReads(
  surface: Surface,
  { words, reads, runs }: Method,
  key: number,
  { colour, spied }: { colour: Colour; spied: boolean },
): void {
  const { context, width, height, em, colours } = surface;
  const { shades, columns, starts } = runs[key] as Method['runs'][number];
  const box = { x: 2.8 * em, y: 0.4 * em, width: width - 2.8 * em, height: height - 1.9 * em };
  const y = (word: number) => box.y + box.height * (1 - (word + 0.5) / words);

  context.fillStyle = colours.well;
  context.fillRect(box.x, box.y, box.width, box.height);
  drawShades(surface, box, shades, { columns, colour: colours[colour], opacity: asShade });

  setFont(context, em, colours.muted);
  context.textAlign = 'right';
  context.fillText('Time, in reads →', width, height - 0.6 * em);
  const every = 2 ** Math.ceil(Math.log2(words / 6));
  for (let word = 0; word < words; word += every)
    context.fillText(`${word}`, box.x - 0.9 * em, y(word));

  const few = starts.length <= 10;
  for (const { time, word } of spied ? starts : []) {
    const x = box.x + (box.width * (time + 0.5)) / reads;
    context.beginPath();
    circle(context, x, y(word), few ? 0.8 * em : 2.5);
    fill(context, few ? colours.surface : colours.red);
    if (!few) continue;
    stroke(context, colours.red, 2);
    setFont(context, em, colours.red);
    context.fillText(`${word}`, x, y(word));
  }
}
