// The demo's sentences, held against the numbers that its figures draw.

import { DECODERS, loadLab } from 'bike-wasm/lab';
import { describe, expect, test } from 'vitest';
import { play, withHints } from '../../demo/chapters/codes/game.ts';
import { fatesOf, momentOf, narrate, narratePair } from '../../demo/chapters/decoding/narration.ts';
import { describe as describeRetrace, retrace } from '../../demo/chapters/exchange/retrace.ts';
import { loadKems, runExchange } from '../../demo/chapters/exchange/run.ts';
import { narrate as narrateClimb } from '../../demo/chapters/failures/climb.ts';
import {
  counting,
  farDomain,
  narrate as narrateRates,
} from '../../demo/chapters/failures/counting.ts';
import { duration, speedAgainst } from '../../demo/ui/format.ts';
import { traceDecoding } from '../../demo/work/decoding.ts';
import { syndromeOf } from '../model/decoder.ts';
import { PARAMS } from '../model/params.ts';
import { fromPositions, weight } from '../model/ring.ts';
import { numberIn, oddWordsIn } from './words.ts';

const lab = await loadLab();
const LEVEL_1 = { r: 12323, d: 71, t: 134, seed: 1, trial: 0, run: 0 };

describe.each(DECODERS)('the words of %s', (decoder) => {
  const PUZZLES = [
    { r: 101, d: 7, t: 1 },
    { r: 101, d: 7, t: 6 },
    { r: 101, d: 7, t: 14 },
    { t: 134 },
    { t: 180 },
  ];

  test.each(PUZZLES)('add up to its legend, at %o', (changes) => {
    const puzzle = { ...LEVEL_1, ...changes };
    const trace = traceDecoding(lab, puzzle, decoder);
    const error = fromPositions(lab.randomError({ r: puzzle.r, t: puzzle.t, seed: 1 }));
    // A reader's own tally, from the sentences alone.
    let tally = { right: 0, wrong: 0 };

    for (const [step, frame] of trace.frames.entries()) {
      const sentence = narrate(trace, step);
      const said = (pattern: RegExp, text = sentence) => numberIn(pattern.exec(text)?.[1] ?? '0');
      const [missed, right, wrong] = fatesOf(frame).map(([, label]) => numberIn(label));
      const inLegend = (name: string) =>
        numberIn(fatesOf(frame).find(([swatch]) => swatch === name)?.[1] ?? '0');

      if (sentence.includes('start over')) tally = { right: 0, wrong: 0 };
      const failingBefore = sentence.includes('start over') ? 0 : step - 1;
      const [made, undone = ''] = (sentence.split(' That ')[1] ?? '').split('takes back');
      for (const fate of ['right', 'wrong']) {
        const flips = new RegExp(`([\\d,]+) ${fate} flip`);
        tally[fate] += said(flips, made) - said(flips, undone);
      }
      expect(tally, sentence).toEqual({ right, wrong });
      expect(missed + right).toBe(puzzle.t);

      if (sentence.includes('checks go')) {
        const estimate = fromPositions([...frame.right, ...frame.wrong]);
        expect([said(/from ([\d,]+) to/), said(/from [\d,]+ to ([\d,]+)/)]).toEqual([
          trace.frames[failingBefore].weight,
          step < 8 ? weight(syndromeOf(trace, error ^ estimate)) : frame.weight,
        ]);
      }
      if (/black bit|is black/.test(sentence)) expect(said(/(\d+) black/)).toBe(inLegend('black'));
      if (/gray/.test(sentence)) expect(said(/([\d,]+) (gray|near)/)).toBe(inLegend('gray'));
      expect(/Decoded|Nothing is left/.test(sentence), sentence).toBe(missed + wrong === 0);
      if (step > 0 && step === trace.frames.length - 1) {
        expect(said(/failed, with ([\d,]+)/)).toBe(missed + wrong);
      }
      if (/^(Undo.*)?(Visit|Revisit)/.test(sentence)) expect(momentOf(frame)).toMatch(/^Before/);
      expect(oddWordsIn(sentence), sentence).toBeUndefined();
    }
  });
});

test.each([1, 3, 5])('at level %i BGF first flips fewer than half of the errors', (level) => {
  const { r, d, t } = PARAMS[level];
  const [, first] = traceDecoding(lab, { ...LEVEL_1, r, d, t }, 'bgf').frames;
  expect(first.right.length + first.wrong.length).toBeLessThan(t / 2);
});

test('two decoders take one step each for each step of the figure', () => {
  const traces = ['step-by-step', 'bit-flipping'].map((name) => traceDecoding(lab, LEVEL_1, name));
  const [long, short] = traces.map(({ frames }) => frames.length - 1);
  // A decoder that flips one bit in a step needs a step for each error.
  expect(long).toBeGreaterThanOrEqual(134);
  expect(short).toBeLessThan(long);
  expect(narratePair(traces, short)).toContain('take their steps together');
  expect(narratePair(traces, short + 1)).toMatch(/^Bit flipping has stopped/);
  expect(narrate(traces[1], long)).toBe(`It stopped after ${short} steps. Decoded.`);
  expect(narrate(traces[0], short)).not.toContain('Decoded');
});

test.each([
  [undefined, 'finds 134 errors, just as', 'is the mask that Bob', 'gives $m$ back', 'Nobody'],
  [5627, 'finds 135 errors, where Bob made 134', 'nothing in common', 'garbage', '1 error more'],
  [12400, 'finds 134 errors, just as', 'is the mask that Bob', 'one bit wrong', 'in $c_1$'],
])('with bit %s flipped, the inside of the ciphertext is told truly', async (flip, ...words) => {
  const exchange = runExchange((await loadKems())[1], 1, flip);
  const { sentences, moral } = describeRetrace(exchange, retrace(lab, exchange));
  expect([...sentences.slice(3, 6), moral]).toEqual(
    words.map((part) => expect.stringContaining(part)),
  );
});

test('the puzzle’s hints find every single error, and miss only pairs that share a check', () => {
  const toy = { r: 13, h0: [0, 1, 4], h1: [0, 2, 7] };
  const finish = (hidden: number[]) => play(lab, hidden, withHints(lab, hidden, []));
  let lost = 0;
  for (let a = 0; a < 26; a++) {
    expect(finish([a]).outcome).toBe('decoded');
    for (let b = a + 1; b < 26; b++) {
      const { outcome, sentence } = finish([a, b]);
      if (outcome === 'decoded') continue;
      lost++;
      expect(sentence).toContain(`Hidden: bits ${a} and ${b}.`);
      expect(weight(syndromeOf(toy, fromPositions([a, b]))), `${a}, ${b}`).toBe(4);
    }
  }
  expect(lost).toBeGreaterThan(0);
});

test.each(['bgf', 'bg', 'bgb', 'b'] as const)(
  'the chart of %s holds every r that its words name',
  async (decoder) => {
    const {
      extrapolations: [fit],
    } = await lab.failureRates({ ...counting(decoder, 1, 'quick'), jobs: 0 });
    const named = narrateRates(2, fit, 'complete')
      .match(/\d+,\d{3}/g)
      .map(numberIn);
    expect(named).toEqual([fit.r, ...fit.rInterval, 12323]);
    const [left, right] = farDomain(fit);
    expect(named.filter((r) => r <= left || r >= right)).toEqual([]);
  },
);

test('only a running simulation says that points are on their way', () => {
  const waiting = (['running', 'paused', 'complete'] as const).map((stage) =>
    narrateRates(1, undefined, stage).includes('on their way'),
  );
  expect(waiting).toEqual([true, false, false]);
});

test('the words of a climb multiply the shares that its picture shows', () => {
  const fails = Number.POSITIVE_INFINITY;
  const generations = [
    { scores: [1, 2, 3, 4], level: 2 },
    { scores: [3, 5, 6, fails], level: 5 },
    { scores: [6, 7, fails, fails] },
  ];
  expect(narrateClimb(generations, 1)).toMatch(
    /^After 1 round, .* hardest \$2\^\(−1\).* 1 fails already\. Drop the easiest 2,/,
  );
  expect(narrateClimb(generations, 2)).toMatch(/2 of the 4 fail.*2\^\(−3\.0\)/);
});

test('times and ratios are written as people say them', () => {
  expect([2.3e-10, 0.0123, 1.26].map(duration)).toEqual(['under 0.1 µs', '12 µs', '1.3 ms']);
  expect([0.97, 0.5, 12.3].map(speedAgainst)).toEqual([
    'about as fast as',
    '2 times slower than',
    '12 times faster than',
  ]);
});
