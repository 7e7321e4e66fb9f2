/** Prange's attack on the toy and its cost at any size, with the words for each. */
import type { Lab } from 'bike-wasm/lab';
import { CODES } from '../../parameters.ts';
import { count, plural, powerOfTwo, roughly } from '../../ui/format.ts';
import { namesOfBits, TOY } from './toy.ts';

export const TOY_ERRORS = 2;

/** The sizes that the figure steps through, after the toy. */
export const LADDER = [
  { r: TOY.r, t: TOY_ERRORS },
  { r: 101, t: 6 },
  { r: 587, t: 18 },
  { r: 4787, t: 84 },
  CODES[1],
];

/** What Eve sees of the toy, and her tries. */
export function attack(lab: Lab, seed: number) {
  const { r } = TOY;
  const { inverse } = lab.invert({ r, polynomial: TOY.h0 });
  const h = lab.positions({ r, polynomial: lab.multiply({ r, a: TOY.h1, b: inverse }) });
  const code = { r, h0: [0], h1: h };
  // Errors that all lie in the first half would be their own syndrome, so each half gets one.
  const [e0 = 0, e1 = 0] = [0, 1].map(
    (trial) => (lab.randomError({ r, t: 1, seed, trial })[0] ?? 0) % r,
  );
  const hidden = [e0, r + e1];
  const syndrome = lab.add({ r, a: [e0], b: lab.multiply({ r, a: [e1], b: h }) });
  // Some choices of columns have no single solution. Eve notices, and they are not counted.
  const tries = [...lab.prangeSteps({ r, publicKey: h, syndrome, t: TOY_ERRORS, seed })].flatMap(
    ({ chosen, solution, found }) => (solution ? [{ chosen, solution, found }] : []),
  );
  return { code, hidden, tries, failed: lab.positions({ r, polynomial: syndrome }) };
}

export type Attack = ReturnType<typeof attack>;

export function narrateTry({ code, hidden, tries }: Attack, step: number): string {
  const attempt = tries[step - 1];
  if (!attempt) {
    return `This is the puzzle’s code as the public key gives it, with ${plural(hidden.length, 'hidden error')}. Eve bets that they all lie in ${code.r} columns of her choice: ${code.r} equations then settle ${code.r} unknowns.`;
  }
  const { chosen, solution, found } = attempt;
  const needs = `Try ${step}. To make the syndrome from these columns takes ${count(solution.length)} of them`;
  if (!found) {
    const missed = hidden.filter((position) => !chosen.includes(position));
    return `${needs}, and Bob made only ${plural(hidden.length, 'error')}. The bet is lost: she left out ${namesOfBits(missed)}.`;
  }
  return solution.join() === hidden.join()
    ? `${needs}: ${namesOfBits(solution)}. Her choice held every error, and she has found Bob’s.`
    : `${needs}: ${namesOfBits(solution)}. That fits, though it is not Bob’s error: so small a code has several answers.`;
}

/** A number of tries, in full while it is short. */
const triesOf = (log2Tries: number) =>
  log2Tries < 20 ? roughly(2 ** log2Tries) : `$${powerOfTwo(Math.floor(log2Tries))}$`;

export function narrateCost(r: number, t: number, log2Tries: number): string {
  const [level] = Object.entries(CODES).find(([, code]) => code.r === r && code.t === t) ?? [];
  const seconds = 2 ** log2Tries / 1e9;
  const years = seconds / (365.25 * 86_400);
  const wait =
    seconds < 1
      ? ''
      : years < 1
        ? ` At a billion a second, that takes ${plural(Math.round(seconds), 'second')}.`
        : ` At a billion a second, that takes ${years < 1e9 ? roughly(years) : `some $10^${Math.round(Math.log10(years))}$`} years.`;
  return `${level ? `This is level ${level}. ` : ''}With ${plural(t, 'error')} in ${count(2 * r)} bits, Eve expects to need about ${triesOf(log2Tries)} tries.${wait}`;
}
