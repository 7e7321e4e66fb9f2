/** What three ways to rotate a syndrome read from memory, for two secret keys. */
import type { Lab } from 'bike-wasm/lab';

export const ROTATIONS = ['plain', 'barrel', 'walk'] as const;
export type Rotation = (typeof ROTATIONS)[number];

/** The most cells of a picture, along time and along the addresses. */
const [MAX_COLUMNS, MAX_ROWS] = [320, 120];

/** Time runs right and addresses up. A cell is shaded if any read falls in it. */
function picture(accesses: ArrayLike<number>, words: number) {
  const [columns, rows] = [Math.min(accesses.length, MAX_COLUMNS), Math.min(words, MAX_ROWS)];
  const shades = new Uint8Array(columns * rows);
  for (let time = 0; time < accesses.length; time++) {
    const row = rows - 1 - Math.floor(((accesses[time] as number) * rows) / words);
    shades[row * columns + Math.floor((time * columns) / accesses.length)] = 255;
  }
  return { columns, shades };
}

export function traceRotations(lab: Lab, r: number, d: number, seed: number) {
  const keys = [0, 1].map((trial) => lab.randomKey({ r, d, seed, trial }).h0);
  function trace(method: Rotation) {
    const runs = keys.map((positions) => lab.rotationAccesses({ r, positions, method }));
    const [first, second] = runs as [(typeof runs)[0], (typeof runs)[0]];
    return {
      wordBits: first.wordBits,
      words: first.words,
      reads: first.cost,
      differing: first.accesses.filter((word, time) => word !== second.accesses[time]).length,
      runs: runs.map(({ accesses, words, passes }) => ({
        ...picture(accesses, words),
        starts: passes.map((time) => ({ time, word: accesses[time] as number })),
      })),
    };
  }
  return { r, keys, plain: trace('plain'), barrel: trace('barrel'), walk: trace('walk') };
}

export type Rotations = ReturnType<typeof traceRotations>;
