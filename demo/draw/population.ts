/** The population of a splitting run: a column of dots for each round, as high as their scores. */
import { count } from '../ui/format.ts';
import { fill, type Surface, setFont, stroke } from './surface.ts';

export interface Generation {
  /** A failure's is infinite. */
  scores: number[];
  /** Members at or below it are dropped. The last generation has none. */
  level?: number;
}

/** The picture has room for this many rounds from the start, so that the climb is seen to move. */
const FEWEST_COLUMNS = 16;

function layOut(width: number, em: number, generations: Generation[]) {
  const left = 2.6 * em;
  return { left, column: (width - left) / Math.max(FEWEST_COLUMNS, generations.length) };
}

export function drawPopulation(surface: Surface, generations: Generation[], current: number) {
  const { context, width, height, em, colours } = surface;
  const { left, column } = layOut(width, em, generations);
  const [band, bottom] = [2.6 * em, height - 1.5 * em];
  const finite = generations.flatMap(({ scores }) => scores.filter(Number.isFinite));
  const low = 50 * Math.floor(finite.reduce((a, b) => Math.min(a, b), 1e9) / 50);
  const high = finite.reduce((a, b) => Math.max(a, b), low + 100);
  const y = (score: number) => bottom - ((score - low) / (high - low)) * (bottom - band - 0.6 * em);

  context.globalAlpha = 0.12;
  context.fillStyle = colours.red;
  context.fillRect(left, 0, width, band);
  context.fillStyle = colours.blue;
  context.fillRect(left + current * column, 0, column, bottom);
  context.globalAlpha = 1;

  setFont(context, em, colours.muted);
  for (let round = 5; left + (round + 1) * column <= width; round += column > 9 ? 5 : 20) {
    context.fillText(`${round}`, left + (round + 0.5) * column, bottom + 0.9 * em);
  }
  context.textAlign = 'right';
  context.beginPath();
  for (let score = low; finite.length > 0 && score <= high; score += 50) {
    context.fillText(count(score), left - 5, y(score));
    context.moveTo(left, y(score));
    context.lineTo(width, y(score));
  }
  stroke(context, colours.line, 0.5);
  context.fillStyle = colours.red;
  context.fillText('fails', left - 5, band / 2);

  for (const [round, { scores, level = 0 }] of generations.slice(0, current + 1).entries()) {
    const size = round === current ? 3.5 : 2.2;
    context.globalAlpha = round === current ? 1 : 0.55;
    for (const [i, score] of scores.entries()) {
      // Steps by irrational numbers spread the members evenly, and the same way each time.
      const x = left + (round + 0.1 + 0.8 * ((i * 0.618) % 1)) * column;
      const fails = score === Number.POSITIVE_INFINITY;
      const top = fails ? band * (0.1 + 0.8 * ((i * 0.755) % 1)) : y(score);
      context.beginPath();
      context.rect(x - size / 2, top - size / 2, size, size);
      fill(context, colours[fails ? 'red' : score > level ? 'purple' : 'gray']);
    }
  }
}
