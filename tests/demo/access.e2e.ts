// Every page, for every reader.
import axe from 'axe-core';
import { expect, test } from 'vitest';
import { PHONE, PROJECTOR } from '../../bench/engines/demo.ts';
import { everyPage, open } from './support.ts';

async function findings(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(`axe.run({ resultTypes: ['violations'] })`);
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}

/** States that the walk through the pages does not come to. */
const STATES = [
  'exchange?flip=5&guess=1&bad=1',
  'codes/puzzle?step=2',
  'decoding/edge?step=1&zoom=8',
  'inversion/chain?size=5&step=9',
];

const SCREENS = [
  ['light', PROJECTOR],
  ['dark', PHONE],
  ...(process.env.BIKE_FULL_TESTS
    ? [
        ['dark', PROJECTOR],
        ['light', PHONE],
      ]
    : []),
];

test.each(SCREENS)(
  '%s, at %o: axe-core finds nothing, and nothing overflows',
  async (colorScheme, viewport) => {
    const view = await open('', { colorScheme, viewport });
    async function check(link: string) {
      expect.soft(await findings(view.page), link).toEqual([]);
      expect
        .soft(await view.page.evaluate(() => document.documentElement.scrollWidth), link)
        .toBe(viewport.width);
      const unnamed = view.page.locator('canvas:not([role=img][aria-label*=" "])');
      expect.soft(await unnamed.count(), link).toBe(0);
    }
    let pages = 0;
    for await (const path of everyPage(view)) {
      await check(path);
      pages++;
    }
    expect(pages).toBeGreaterThanOrEqual(21);
    for (const link of STATES) {
      await view.go(link);
      await check(link);
    }
  },
);

test('canvases match a dense screen, and follow the theme', async () => {
  const view = await open('decoding', { deviceScaleFactor: 3, colorScheme: 'light' });
  const ratios = await view.page
    .locator('canvas')
    .evaluateAll((all: HTMLCanvasElement[]) =>
      all.map((canvas) => Math.round((100 * canvas.width) / canvas.getBoundingClientRect().width)),
    );
  expect(ratios).toEqual([300, 300]);

  const light = await view.pictures();
  await view.click('Switch to dark');
  expect(await view.pictures()).toEqual(
    await (await open('decoding', { deviceScaleFactor: 3, colorScheme: 'dark' })).pictures(),
  );
  expect(await view.pictures()).not.toEqual(light);
});

test('with reduced motion, a film plays as slides and bars do not glide', async () => {
  const prepare = (page) => page.clock.install();
  const view = await open('inversion/divsteps?size=1', { reducedMotion: 'reduce', prepare });
  await view.page.clock.pauseAt(Date.now() + 3_600_000);
  await view.page.keyboard.press('Space');
  await view.page.clock.runFor(900);
  expect(await view.text('.position')).toMatch(/^1 \//);
  await view.page.clock.runFor(600);
  expect(await view.text('.position')).toMatch(/^15 \//);

  const race = await open('inversion/race?size=toy&step=1', { reducedMotion: 'reduce' });
  const glide = await race.page
    .locator('.bar i')
    .first()
    .evaluate((bar) => getComputedStyle(bar).transitionDuration);
  expect(glide).toBe('0s');
});
