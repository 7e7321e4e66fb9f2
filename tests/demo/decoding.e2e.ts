// Chapters 3 and 5. The lab only draws the key and the error; the model decodes.
import { expect, test } from 'vitest';
import { DECODERS, loadLab } from '../../bindings/lab/index.ts';
import { counters, decodeBgf, syndromeOf } from '../model/decoder.ts';
import { PARAMS } from '../model/params.ts';
import { fromPositions, toPositions } from '../model/ring.ts';
import { open } from './support.ts';
import { english, numberIn } from './words.ts';

const lab = await loadLab();

function modelDecoding(level, { seed = 1, trial = 0, r = PARAMS[level].r } = {}) {
  const { d, t, bgf } = PARAMS[level];
  const code = { r, ...lab.randomKey({ r, d, seed, trial }) };
  const error = fromPositions(lab.randomError({ r, t, seed, trial }));
  const syndrome = syndromeOf(code, error);
  return { error, first: counters(code, syndrome), decoding: decodeBgf(code, syndrome, bgf) };
}

test.each([1, 5])('level %i shows the model’s numbers at every step', async (level) => {
  const { error, first, decoding } = modelDecoding(level);
  const view = await open(`decoding/real?size=${level}`);
  const own = toPositions(error).map((position) => first[position]);
  expect(await view.summary(/Histogram/)).toContain(
    `Errors: ${Math.min(...own)} to ${Math.max(...own)}.`,
  );

  for (const [i, [threshold, , flipped]] of decoding.trace.entries()) {
    await view.press('ArrowRight');
    expect(await view.summary(/Histogram/)).toContain(`The threshold is ${threshold}.`);
    const [missed, right, wrong, black, gray] = (await view.texts('.legend li')).map(numberIn);
    expect([missed + right, right + wrong]).toEqual([PARAMS[level].t, flipped]);
    if (i > 0) continue;
    const reaching = (least) => first.filter((counter) => counter >= least).length;
    expect([black, gray]).toEqual([
      reaching(threshold),
      reaching(threshold - 3) - reaching(threshold),
    ]);
    const [before, after] = decoding.trace.map(([, weight]) => english(weight));
    expect(await view.narration()).toMatch(
      new RegExp(`reaches ${threshold} .* from ${before} to ${after}`),
    );
  }
  const weights = [...decoding.trace.map(([, weight]) => weight), 0];
  expect(await view.summary(/Syndrome weights/)).toBe(
    `Syndrome weights so far: ${weights.join(', ')}.`,
  );
});

test('each preset does what its name says', async () => {
  const view = await open('decoding');
  const outcomes = {
    'A near miss': /Decoded\.$/,
    'A failure': /has failed/,
    'A weak key': /has failed/,
  };
  for (const [preset, outcome] of Object.entries(outcomes)) {
    await view.click(preset);
    await view.toLastStep();
    expect(await view.narration()).toMatch(outcome);
  }
  expect(await view.texts('.slider b')).toEqual(['134', '12,323']);

  await view.click('Two decoders');
  await view.toLastStep();
  const [bgf, bikeFlip] = await view.texts('.sentence');
  expect([bgf, bikeFlip]).toEqual([
    expect.stringMatching(/Decoded/),
    expect.stringMatching(/^Nothing is left/),
  ]);
});

test('every decoder finds the error at level 1', async () => {
  const view = await open('decoding/real');
  const decoders = await view.page
    .getByLabel('Decoder')
    .locator('option')
    .evaluateAll((all) => all.map(({ value }) => value));
  expect(decoders.toSorted()).toEqual(DECODERS.toSorted());
  for (const decoder of decoders) {
    await view.choose('Decoder', decoder);
    await view.toLastStep();
    expect(await view.summary(/Map/), decoder).toContain(
      '0 still missed, 134 rightly flipped, 0 wrongly',
    );
  }
});

test('the toy shows its key, its bits by number and its failing checks', async () => {
  const code = { r: 101, ...lab.randomKey({ r: 101, d: 7, seed: 1 }) };
  const syndrome = syndromeOf(code, fromPositions(lab.randomError({ r: 101, t: 6, seed: 1 })));
  const view = await open('decoding');
  expect(await view.text('.toy-board .aside')).toMatch(
    new RegExp(`${code.h0.join(', ')}.*${code.h1.join(', ')}`),
  );
  expect(await view.texts('.cells button')).toEqual(
    Array.from(counters(code, syndrome), (counter, bit) => `${bit} ${counter}`),
  );
  expect((await view.texts('.checks .failing')).map(Number)).toEqual(toPositions(syndrome));

  await view.click(/^150 /);
  expect((await view.texts('.checks .own')).map(Number)).toEqual(
    toPositions(syndromeOf(code, fromPositions([150]))),
  );
  expect(await view.text('.follow')).toContain(`Of these, ${counters(code, syndrome)[150]} fail`);
});

test.each(['decoding', 'decoding/real', 'decoding/edge'])(
  'the prose of %s follows its figure',
  async (path) => {
    const view = await open(`${path}?size=5&t=166&decoder=d1`);
    const words = await view.text('h1, .prose');
    expect(words).toMatch(/D1 .*166 errors/);
    expect(words).not.toMatch(/134|24,646|160|\b(71|202)\b|0\.0069722/);
  },
);

test('the sliders change t and r', async () => {
  const view = await open('decoding');
  await view.page.getByRole('slider', { name: 'Errors' }).press('ArrowRight');
  await view.page.getByRole('slider', { name: 'Checks' }).press('ArrowRight');
  await expect.poll(view.narration).toContain('7 errors hide among 214 bits');
});

test('the map zooms to a click, pans, and its link holds the view', async () => {
  const view = await open('decoding/real?step=1');
  const map = view.page.getByRole('img', { name: /Map/ });
  const whole = await view.pictures();
  await map.click();
  const zoomed = view.fragment();
  await map.dragTo(map, { sourcePosition: { x: 300, y: 100 }, targetPosition: { x: 100, y: 100 } });
  await expect.poll(view.fragment).not.toBe(zoomed);
  expect(await view.summary(/Map/)).toContain('at zoom 4');

  const panned = await view.pictures();
  expect(panned).not.toEqual(whole);
  expect(await (await open(view.fragment())).pictures()).toEqual(panned);
});

test('the simulation runs in workers, extrapolates, and links to a real failure', async () => {
  let workers = 0;
  const view = await open('failures?step=2', {
    prepare: async (page) => page.on('worker', () => workers++),
  });
  expect(workers).toBeGreaterThan(0);

  // Vasseur's independent simulator fails 5,771 times in 100,000 at r = 9803.
  const [, failed, tried] = (await view.rows()).find(([r]) => r === '9,803').map(numberIn);
  expect(Math.abs(failed - 0.05771 * tried)).toBeLessThan(4 * Math.sqrt(0.05771 * tried));
  const reached = numberIn(/at r = ([\d,]+)/.exec(await view.narration())[1]);
  expect(Math.abs(reached / 12_323 - 1)).toBeLessThan(0.15);

  // The points that the line leaves out are drawn in another colour.
  const dots = (colour: string) =>
    view.page.locator(`.chart g[fill="var(--${colour})"] circle`).count();
  await view.press('ArrowLeft');
  expect(await view.narration()).toContain(`the ${await dots('blue')} blue points`);
  expect((await dots('blue')) + (await dots('gray'))).toBe(
    (await view.rows()).filter(([, failed]) => failed !== '0').length,
  );

  await view.page.getByRole('row', { name: /9,803/ }).getByRole('link').click();
  const trial = Number(/trial=(\d+)/.exec(view.fragment())[1]);
  const { error, decoding } = modelDecoding(1, { r: 9803, trial });
  await view.page.getByRole('img', { name: /Map/ }).waitFor();
  await view.toLastStep();
  expect(await view.narration()).toContain(
    `failed, with ${toPositions(error ^ decoding.error).length} bit`,
  );
});

test('a simulation pauses and resumes', async () => {
  const view = await open('exchange');
  await view.page.evaluate(() => location.assign('#failures?effort=thorough'));
  const done = () =>
    view.page.locator('progress').evaluate(({ value }: HTMLProgressElement) => value);
  await expect.poll(done).toBeGreaterThan(0);
  await view.click('Pause the simulation');
  await expect.poll(() => view.page.workers().length).toBe(0);
  const paused = await done();
  await view.page.getByRole('button', { name: 'Resume' }).click();
  expect(await done()).toBeGreaterThanOrEqual(paused);
  await expect.poll(done).toBeGreaterThan(paused);
});

test('errors that follow the key fail, and so keys are one-time', async () => {
  const view = await open('failures/reuse');
  const rows = await view.rows();
  expect([rows[0], rows.at(-1)]).toEqual([
    ['28', '0', '400'],
    ['42', '400', '400'],
  ]);
  expect(await view.text('main')).toMatch(/use each key once.*NIST chose HQC/s);
});
