/** A run of splitting as the figure shows it: a population for each step, and its words. */
import type { Climb } from 'bike-wasm/lab';
import type { Generation } from '../../draw/population.ts';
import { count, plural, powerOfTwo } from '../../ui/format.ts';

/** The population that each round began with, and once the climb is over, the last of all. */
export function generationsOf(climb: Climb | undefined, over: boolean): Generation[] {
  if (!climb) return [];
  return over ? [...climb.rounds, { scores: climb.scores }] : climb.rounds;
}

/** How a population parts at its level. Failures always survive. */
export function sortOut({ scores, level = Number.NEGATIVE_INFINITY }: Generation) {
  const failing = scores.filter((score) => score === Number.POSITIVE_INFINITY).length;
  const dropped = scores.filter((score) => score <= level).length;
  return { failing, dropped, kept: scores.length - dropped - failing };
}

export function narrate(generations: Generation[], step: number): string {
  const generation = generations[step];
  if (!generation) return 'The first keys and errors are being drawn.';
  const { length } = generation.scores;
  const { failing, dropped } = sortOut(generation);
  const log2Share = generations
    .slice(0, step)
    .reduce((sum, earlier) => sum + Math.log2(1 - sortOut(earlier).dropped / length), 0);

  if (generation.level === undefined) {
    if (failing === 0) return 'This run found no way to climb further, and gave up.';
    const rate = powerOfTwo(log2Share + Math.log2(failing / length), 1);
    return `After ${plural(step, 'round')}, ${count(failing)} of the ${count(length)} fail to decode. Multiply that share by the share kept in each round, and this run puts the failure rate near $${rate}$.`;
  }
  const fails = failing ? ` ${plural(failing, 'fails', 'fail')} already.` : '';
  const who = step
    ? `After ${plural(step, 'round')}, these stand for the hardest $${powerOfTwo(log2Share)}$ of all keys and errors.`
    : `${count(length)} random keys and errors, each scored by how hard it is to decode.`;
  return `${who}${fails} Drop the easiest ${count(dropped)}, copy the rest, and stir the copies.`;
}
