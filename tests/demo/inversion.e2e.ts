// Chapters 4 and 6. Expected values come from the model and from the papers.
import { expect, test } from 'vitest';
import { loadLab } from '../../bindings/lab/index.ts';
import { divstepStates } from '../model/divsteps.ts';
import { fromPositions, invert, kSquare, toPositions, weight } from '../model/ring.ts';
import { open } from './support.ts';
import { english } from './words.ts';

const lab = await loadLab();
const subject = (r: number, d: number) => fromPositions(lab.randomKey({ r, d, seed: 1 }).h0);
const written = (a: bigint) =>
  toPositions(a)
    .map((i) => ['1', 'x'][i] ?? `x${i}`)
    .join(' + ');

const digitsOf = (a: bigint, length: number) => [...a.toString(2).padStart(length, '0')].reverse();

test('squaring permutes, and r - 1 squarings change nothing', async () => {
  const a = subject(13, 3);
  const view = await open('inversion?step=3');
  expect(await view.texts('.written')).toEqual([a, kSquare(13, a, 3)].map(written));
  expect(await view.texts('.digits small')).toEqual(
    [...digitsOf(a, 13), ...digitsOf(a, 13)].map((_, i) => `${i % 13}`),
  );
  expect(await view.summary(/A circle/)).toContain('from each i to 8 i');
  await view.toLastStep();
  expect(await view.texts('.written')).toEqual([a, a].map(written));
});

const METHODS = ['itoh-tsujii', 'cea', 'tyt', 'sac'].map((method) => `chain?method=${method}&`);

test.each([
  ['r=29', 29, 5],
  ['size=1', 12323, 71],
])(
  'with %s, every method ends at the model’s inverse, and multiplies back to 1',
  async (size, r, d) => {
    const ones = english(weight(invert(r, subject(r, d))));
    const view = await open('inversion');
    for (const page of [...METHODS, 'divsteps?', 'jumps?']) {
      await view.go(`inversion/${page}${size}`);
      await view.toLastStep();
      expect(await view.texts('.value .note'), page).toEqual([
        `${d} ones`,
        `${ones} ones`,
        '1 one',
      ]);
      expect(await view.text('.verdict')).toContain('The product is 1');
    }
  },
);

test('the chain for 27 is drawn link by link', async () => {
  const view = await open('inversion/chain');
  expect(await view.texts('.chain b')).toEqual(['1', '2', '3', '4', '8', '11', '16', '27', '1/a']);
  await view.go('inversion/chain?method=cea');
  expect(await view.narration()).toContain('3 × 9, and gets there in 6 multiplications');
});

test('each divstep shows the model’s delta and control bits', async () => {
  const view = await open('inversion/divsteps');
  expect(await view.narration()).toContain(`a = ${written(subject(13, 3))},`);
  for (const { delta, add, swap, ...state } of divstepStates(13, subject(13, 3)).slice(1)) {
    await view.press('ArrowRight');
    expect((await view.texts('.described .aside')).at(-1)).toBe(`δ = ${delta}`.replace('-', '−'));
    expect(await view.page.locator('.digits').last().getAttribute('aria-label')).toBe(
      [...'fgvw']
        .map((name) => `${name}: ${digitsOf(state[name], 14).slice(0, 14).join(' ')}`)
        .join('; '),
    );
    expect(await view.texts('.value b + b')).toEqual(
      [add, swap].map((bit) => (bit ? 'yes' : 'no')),
    );
  }
});

test('a click on the root of the tree shows the jump over all divsteps', async () => {
  const view = await open('inversion/jumps?size=5');
  await view.page.getByRole('img', { name: /binary tree/ }).click({ position: { x: 50, y: 10 } });
  expect(await view.narration()).toContain('all 81,945 divsteps');
});

test('the race times seven methods, and counts their work', async () => {
  const view = await open('inversion/race?step=1');
  const rows = await view.rows();
  expect(rows.map(([, time]) => time)).toEqual(
    Array(7).fill(expect.stringMatching(/^[\d.]+ (µs|ms)$/)),
  );
  expect([rows[0][2], rows[4][2]]).toEqual(['16 products', '24,645 divsteps']);
  expect(await view.text('.verdict')).toContain('Every inverse multiplies back to 1');
});

test('the cost follows the ones of r - 2, and the FPGA’s cycles are the paper’s', async () => {
  const view = await open('inversion/cost');
  expect(await view.narration()).toContain(
    '11000000100001 in binary, with 4 ones. Itoh-Tsujii needs 16',
  );
  await view.press('ArrowRight');
  expect(await view.narration()).toMatch(/r = 12,347.* 6 ones. Itoh-Tsujii needs 18/);

  await view.go('inversion/hardware');
  await view.click('64 bits');
  await view.toLastStep();
  expect(await view.narration()).toContain(
    '64 divsteps in each pass, an inversion takes 91,678 cycles',
  );
});

test('each member of the family agrees on a secret, at its published size', async () => {
  const view = await open('family?level=3');
  expect((await view.rows()).map((row) => row.slice(0, 4))).toEqual([
    ['BIKE-1', '19,853', '4,964', '4,964'],
    ['BIKE-2', '19,853', '2,482', '2,482'],
    ['BIKE-3', '21,683', '5,422', '5,422'],
    ['BIKE 5.1', '24,659', '3,083', '3,115'],
    ['BIKE 5.2', '24,659', '3,083', '3,115'],
  ]);
  for (const [name] of await view.rows()) {
    await view.click(name);
    expect(await view.text('tr[aria-current=true] th')).toBe(name);
    expect(await view.text('.verdict')).toContain('The secrets are equal');
  }
});
