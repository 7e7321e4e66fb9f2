import { expect, test } from 'vitest';
import { seedFor } from '../../support/bytes.ts';
import { compare } from './statistics.ts';

/** Times of 100 to 125 microseconds, one in 32 of them interrupted. */
const times = (label: string, shift = 0) =>
  Array.from(seedFor(label, 5000), (byte, i) => 100 + shift + byte / 10 + (i % 32 ? 0 : 50 * byte));

test("t is Welch's", () => {
  // No crop removes anything. The means are 2 and 2.5, with variances of 1 / 2 and 1 / 4.
  expect(compare([0, 2, 3, 3], [1, 3, 3, 3]).t).toBeCloseTo(-0.5 / Math.sqrt(1 / 2 + 1 / 4));
});

test('a shift of 1.5% is found under a long tail, and equal classes pass', () => {
  expect(compare(times('a'), times('b', 1.5)).leaks).toBe(true);
  expect(compare(times('a'), times('b')).leaks).toBe(false);
});

test('a clock that ticks every 20 microseconds still shows 1.5, and its rounding shows nothing', () => {
  const ticks = (label: string, time: number, start: number) =>
    Array.from(seedFor(label, 10_000), (byte, i) => {
      const before = start + 0.02 * i;
      return 1000 * (before + 0.02 * Math.floor(time / 20 + byte / 256) - before);
    });
  const usual = [...ticks('a', 42, 1e3), 9000];
  expect(compare(usual, ticks('b', 43.5, 1e3)).difference).toBeCloseTo(-1.5, 0);
  expect(compare(usual, ticks('b', 42, 1e6)).leaks).toBe(false);
});
