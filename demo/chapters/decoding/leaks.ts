/** The steps of the page on constant time, and their words. */
import { count, roughly } from '../../ui/format.ts';
import type { Rotation, Rotations } from '../../work/rotation.ts';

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
  const price = (method: typeof plain) => `${roughly(method.reads / plain.reads)} times as many`;
  const { wordBits } = plain;
  const middle = key.length >> 1;
  const word = plain.runs[0]?.starts[middle]?.word ?? 0;
  return [
    `To get its counters, the decoder rotates the ${count(r)} bits of the syndrome by each of the ${key.length} secret positions of $h_0$. Here are two keys. Step forward to watch the code at work on each.`,
    `Plain code keeps the syndrome twice over, and copies from wherever the position points. It has no branch on the key, yet ${verdict(plain)}.`,
    `A spy notes where each copy starts. Copy ${middle + 1} of key A starts at word ${word}, so that position is from ${count(wordBits * word)} to ${count(wordBits * word + wordBits - 1)}. It is ${count(key[middle] ?? 0)}.`,
    `A barrel shifter makes a pass for each binary digit of the position, reads both the shifted and the unshifted word, and keeps one by a mask. ${verdict(barrel)}, but ${price(barrel)}.`,
    `Our walk moves one copy on by the small gaps between the sorted positions, and reads each word about once for each move. ${verdict(walk)}: ${count(walk.reads)}, against the shifter’s ${count(barrel.reads)}.`,
  ][step] as string;
}
