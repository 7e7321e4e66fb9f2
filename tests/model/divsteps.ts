// Bernstein and Yang's divstep, one at a time, as Racing BIKE defines it in section 2.4.
import { fromBits, toBits } from './ring.ts';

export const reverse = (length: number, a: bigint) => fromBits(toBits(length, a).reverse());

/** Applies a divstep's control bits to one column of the transition matrix, kept times x^n. */
export const moveColumn = ([top, bottom]: bigint[], { swap, add }) => [
  (swap ? bottom : top) << 1n,
  add ? top ^ bottom : bottom,
];

/** The 2r states of an inversion. `swap` and `add` tell how each came from the one before. */
export function divstepStates(r: number, a: bigint) {
  const f = (1n << BigInt(r)) | 1n;
  const states = [{ delta: 1, f, g: reverse(r, a), v: 0n, w: 1n, swap: 0, add: 0 }];
  while (states.length < 2 * r) {
    const { delta, f, g, v, w } = states.at(-1);
    const add = Number(g & 1n);
    const swap = delta > 0 ? add : 0;
    const [nextV, nextW] = moveColumn([v, w], { swap, add }).map((p) => BigInt.asUintN(r + 1, p));
    const next = swap ? { delta: 1 - delta, f: g } : { delta: 1 + delta, f };
    states.push({ ...next, g: (add ? f ^ g : g) >> 1n, v: nextV, w: nextW, swap, add });
  }
  return states;
}
