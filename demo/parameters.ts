/** The specification's parameter sets, and the seeds that links may name. */
import type { Level } from 'bike-wasm';

export interface Code {
  /** The length of a block. */
  r: number;
  /** The weight of each half of the key. */
  d: number;
  /** The weight of the error. */
  t: number;
}

export const CODES: Record<Level, Code> = {
  1: { r: 12323, d: 71, t: 134 },
  3: { r: 24659, d: 103, t: 199 },
  5: { r: 40973, d: 137, t: 264 },
};

export const SIZES = ['toy', 1, 3, 5] as const;
export type Size = (typeof SIZES)[number];
export const sizeName = (size: Size) => (size === 'toy' ? 'Toy' : `Level ${size}`);

export const MAX_SEED = 999_999;
