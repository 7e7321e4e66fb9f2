import type { DecoderName } from 'bike-wasm/lab';

export const DECODER_NAMES: Record<DecoderName, [short: string, long: string]> = {
  bgf: ['BGF', 'Black-Gray-Flip, BIKE 5.1’s own'],
  'bike-flip': ['BIKE-Flip', 'BIKE 5.2’s own: plain steps under a falling threshold'],
  'bit-flipping': ['Bit flipping', 'Flips the bits with the highest counter, as you did'],
  b: ['B', 'Black: checks every flip a second time'],
  bg: ['BG', 'Black-Gray: both second looks, in every iteration'],
  bgb: ['BGB', 'Black-Gray once, then Black'],
  backflip: ['Backflip', 'Takes each flip back after a while, unless it is confirmed'],
  'step-by-step': ['Step-by-step', 'Flips one bit at a time'],
  'one-round': ['One-Round', 'One wide step, then single flips'],
  d1: ['D1', 'For microcontrollers: updates the syndrome after each flip'],
  d2: ['D2', 'D1, begun again with higher thresholds if it fails'],
  'bf-max': ['BF-Max', 'Flips one bit with the highest counter at a time'],
};

export const DECODER_IDS = Object.keys(DECODER_NAMES) as DecoderName[];
