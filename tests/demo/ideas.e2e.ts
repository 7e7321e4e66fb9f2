// Eve's attack, constant time and splitting. Expected values come from the model.
import { expect, test } from 'vitest';
import { loadLab } from '../../bindings/lab/index.ts';
import { decodeBgf, syndromeOf } from '../model/decoder.ts';
import { PARAMS } from '../model/params.ts';
import { fromPositions, invert, multiplySparse, toPositions } from '../model/ring.ts';
import { open } from './support.ts';
import { english, numberIn } from './words.ts';

const lab = await loadLab();

test('each of Eve’s tries solves the public code within its columns, until one is light', async () => {
  const h = toPositions(multiplySparse(13, invert(13, fromPositions([0, 1, 4])), [0, 2, 7]));
  const code = { r: 13, h0: [0], h1: h };
  const hidden = [0, 1].map(
    (trial) => 13 * trial + (lab.randomError({ r: 13, t: 1, seed: 1, trial })[0] % 13),
  );
  const syndrome = syndromeOf(code, fromPositions(hidden));
  const view = await open('codes/eve');
  expect(await view.summary(/Failing/)).toBe(`Failing checks: ${toPositions(syndrome).join(', ')}`);

  const columns = async (which: string) => (await view.texts(`.column${which}`)).map(numberIn);
  for (let needed = 13; needed > 2; ) {
    await view.press('ArrowRight');
    const [solution, leftOut] = [await columns('.on'), await columns('.faint')];
    needed = solution.length;
    expect(leftOut).toHaveLength(13);
    expect(solution.filter((column) => leftOut.includes(column))).toEqual([]);
    expect(syndromeOf(code, fromPositions(solution))).toBe(syndrome);
    expect(await view.narration()).toContain(`takes ${needed} of them`);
    expect((await view.narration()).includes('The bet is lost')).toBe(needed > 2);
  }
});

test('Eve’s cost grows to 2^134 at level 1, and doubles with one more error', async () => {
  const view = await open('codes/eve');
  await view.toLastStep();
  expect(await view.narration()).toMatch(/level 1. With 134 errors in 24,646 bits.* 2134 tries/);
  await view.page.getByRole('slider', { name: 'Errors' }).press('ArrowRight');
  await expect.poll(view.narration).toMatch(/^With 135 errors.* 2135 tries/);
  await view.page.getByRole('slider', { name: 'Checks' }).press('Home');
  // 26 choose 3 is 2,600, and 13 choose 3 is 286.
  await expect.poll(view.narration).toMatch(/^With 3 errors in 26 bits.* 9.1 tries/);
});

test.each([
  ['toy', 4787, 5],
  ['1', 12323, 71],
])('at size %s plain code gives the key away, and the others do not', async (size, r, d) => {
  const view = await open(`decoding/constant-time?size=${size}&step=2`);
  const guesses = [0, 1].map((trial) =>
    lab
      .randomKey({ r, d, seed: 1, trial })
      .h0.slice(0, 5)
      .map((position) => position - (position % 128)),
  );
  expect(await view.texts('.reads .note')).toEqual(
    guesses.map((guess) => expect.stringContaining(guess.join(', '))),
  );

  await view.toLastStep();
  const rows = await view.rows();
  expect(rows.map(([, , verdict]) => verdict.trim())).toEqual([
    'Different',
    'The same',
    'The same',
  ]);
  const [plain, barrel, walk] = rows.map(([, cost]) => numberIn(cost));
  expect(plain).toBeGreaterThanOrEqual((d * r) / 128);
  expect([plain < walk, walk < barrel]).toEqual([true, true]);
  expect(await view.narration()).toContain(
    `${english(walk)}, against the shifter’s ${english(barrel)}`,
  );
});

test('splitting climbs to failures that the model cannot decode either', async () => {
  const view = await open('failures/measured?r=10037');
  const [, , failing] = (await view.texts('.described .legend li')).map(numberIn);
  expect(failing).toBeGreaterThanOrEqual(50);
  expect(await view.narration()).toContain(`${failing} of the 100 fail to decode`);
  await view.page.getByRole('slider', { name: 'Step' }).press('Home');
  await expect.poll(view.narration).toMatch(/^100 random.*Drop the easiest 50/);

  await expect.poll(() => view.text('.progress'), { timeout: 240_000 }).toContain('decodings done');
  // Counting a million trials at this r gives 80 failures, which is 2^-13.6.
  const [[, rate]] = await view.rows();
  expect(Math.abs(numberIn(rate.slice(1)) - 13.6)).toBeLessThan(1);

  await view.follow('Watch it');
  const link = new URLSearchParams(view.fragment().split('?')[1]);
  const [h0, h1, positions] = ['h0', 'h1', 'error'].map((name) =>
    link.get(name).split('.').map(Number),
  );
  const [code, error] = [{ r: 10037, h0, h1 }, fromPositions(positions)];
  const left = toPositions(error ^ decodeBgf(code, syndromeOf(code, error), PARAMS[1].bgf).error);
  await view.toLastStep();
  expect(await view.narration()).toContain(`failed, with ${left.length} bit`);
  await view.click('Next seed');
  expect([view.fragment().includes('h0'), await view.text('.notice')]).toEqual([false, '']);
});
