/** The steps of the page on constant time, and their words. */
import { count, roughly } from '../../ui/format.ts';
import type { Rotation, Rotations } from '../../work/rotation.ts';

/** The lab counts memory in vectors. */
export const WORD_BITS = 128;

/** The method that each step shows. The second step of plain code is the spy's. */
export const SHOWN: (Rotation | undefined)[] = [undefined, 'plain', 'plain', 'barrel', 'walk'];
export const SPY_STEP = 2;

export function narrate(trace: Rotations, step: number): string {
  const { r, keys, plain, barrel, walk } = trace;
  const [key = []] = keys;
  const verdict = ({ differing, reads }: typeof plain) =>
    differing
      ? `${count(differing)} of its ${count(reads)} reads differ between the keys`
      : 'Both keys make the very same reads';
  const price = (method: typeof plain) => `${roughly(method.cost / plain.cost)} times as many`;
  const word = plain.runs[0]?.starts[1]?.word ?? 0;
  return [
    `To get its counters, the decoder rotates the ${count(r)} bits of the syndrome by each of the ${key.length} secret positions of $h_0$. Here are two keys. Step forward to watch their reads of memory.`,
    `Plain code keeps the syndrome twice over, and copies from wherever the position points. It has no branch on the key, yet ${verdict(plain)}.`,
    `A spy notes where each copy starts. The second of key A starts at word ${word}, so that position is from ${count(WORD_BITS * word)} to ${count(WORD_BITS * word + WORD_BITS - 1)}. It is ${count(key[1] ?? 0)}.`,
    `A barrel shifter makes a pass for each binary digit of the position, reads both the shifted and the unshifted word, and keeps one by a mask. ${verdict(barrel)}, but ${price(barrel)}.`,
    `Our walk moves one copy on by the small gaps between the sorted positions, which takes fewer passes. ${verdict(walk)}: ${count(walk.cost)}, against the shifter’s ${count(barrel.cost)}.`,
  ][step] as string;
}
