/** How rare weak keys are, as Vasseur counts them. */
import { log2Choose } from '../ring/counting.ts';
import type { WeakType } from './family.ts';

/** log2 of the chance that one given place holds the weakness k, and the number of such places. */
function oneChance(r: number, d: number, type: WeakType, k: number): [number, number] {
  const [all, distances] = [log2Choose(r, d), (r - 1) / 2];
  // A block, a first position and a step.
  if (type === 'I') return [log2Choose(r - k, d - k) - all, 2 * r * distances];
  // A rotation.
  if (type === 'III') return [log2Choose(d, k) + log2Choose(r - d, d - k) - all, r];
  // A block and a distance, along which the ones, and so the zeros, come in d - k runs.
  const runs = d - k;
  const ways = Math.log2(r / runs) + log2Choose(d - 1, runs - 1) + log2Choose(r - d - 1, runs - 1);
  return [ways - all, 2 * distances];
}

/** log2 of the share of keys with the weakness in some place, taking the places as independent. */
export function log2Density(r: number, d: number, type: WeakType, weakness: number): number {
  const [log2Chance, places] = oneChance(r, d, type, weakness);
  // The chance itself may be too small for a double.
  if (log2Chance < -100) return log2Chance + Math.log2(places);
  return Math.log2(-Math.expm1(places * Math.log1p(-Math.min(1, 2 ** log2Chance))));
}
