/** A code small enough to work by hand. No two of its columns share more than one check. */

import type { Lab } from 'bike-wasm/lab';
import { listOf } from '../../ui/format.ts';
import { countersOf, toggled } from '../../work/counters.ts';

export const TOY = { r: 13, h0: [0, 1, 4], h1: [0, 2, 7] };
export const POSITIONS = 2 * TOY.r;

/** The checks that fail when these positions are wrong. */
export function failedChecks(lab: Lab, error: number[]): number[] {
  return lab.positions({ r: TOY.r, polynomial: lab.syndrome({ ...TOY, error }) });
}

export function inspect(lab: Lab, error: number[]) {
  const failed = failedChecks(lab, error);
  const counters = Array.from(countersOf(lab, { ...TOY, syndrome: failed }));
  const highest = Math.max(...counters);
  return { failed, counters, highest, suspect: counters.indexOf(highest) };
}

/** The positions left flipped by a series of clicks. */
export const afterMoves = (moves: number[]) => toggled([], moves).sort((a, b) => a - b);

/** A position as a coefficient: of which half, and at which power of x. */
export const placeOf = (position: number) => ({
  half: Math.floor(position / TOY.r),
  shift: position % TOY.r,
});

/** Such as "bits 3 and 20". */
export const namesOfBits = (positions: number[]) =>
  `${positions.length === 1 ? 'bit' : 'bits'} ${listOf(positions.map(String))}`;
