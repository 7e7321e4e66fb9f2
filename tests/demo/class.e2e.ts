// The class plan on a projector, with a clicker, and every page on a phone.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PHONE } from '../../bench/engines/demo.ts';
import { everyPage, open } from './support.ts';
import { oddWordsIn } from './words.ts';

const PLAN = readFileSync('docs/studying/teaching.md', 'utf8');
const LINKS = Array.from(PLAN.matchAll(/\[([^\]]+)\]\(http:\/\/localhost:5173\/#\/([^)]+)\)/g));
const linkTo = (name: string) => LINKS.find(([, text]) => text === name)[2];

test('the plan takes 90 minutes', () => {
  const minutes = Array.from(PLAN.matchAll(/^## \d.*\((\d+) minutes\)/gm), ([, n]) => Number(n));
  expect(minutes.reduce((sum, n) => sum + n)).toBe(90);
});

test('every link of the plan opens with its whole figure in view, and every page has one', async () => {
  const view = await open(LINKS.at(-1)[2]);
  expect(await view.inView('.figure')).toBe(true);
  for (const [, , link] of LINKS) {
    await view.go(link);
    expect.soft(await view.text('[role=alert]'), link).toBe('');
    expect.soft(await view.inView('.figure'), link).toBe(true);
    expect.soft(oddWordsIn(await view.text('main')), link).toBeUndefined();
  }
  for await (const path of everyPage(view)) {
    expect(LINKS.map(([, , link]) => link.split('?')[0])).toContain(path);
  }
});

test('where the class is to predict, the answer is not yet showing', async () => {
  const view = await open(linkTo('The race'));
  expect(await view.text('.figure')).not.toMatch(/µs|ms\b|\d products/);
  await view.go(linkTo('Squaring a toy'));
  expect(await view.texts('.written')).toHaveLength(1);

  // Below the first row, the waterfall looks the same whatever the polynomial.
  const rowsToCome = () =>
    view.page.locator('.waterfall canvas').evaluateAll((all: HTMLCanvasElement[]) =>
      all.map((canvas) => {
        const { width, height } = canvas;
        const { data } = canvas
          .getContext('2d')
          .getImageData(0, height / 20, width - 1, height * 0.9);
        return new Set(new Uint32Array(data.buffer)).size;
      }),
    );
  await view.go(linkTo('Divsteps on a toy'));
  expect(await rowsToCome()).toEqual([1, 1, 1, 1, 1]);
  expect(await view.texts('.digits')).toHaveLength(1);
});

test('a clicker alone gets through every page, and puts each question before it answers it', async () => {
  const view = await open('exchange');
  const state = () =>
    view.page.evaluate(() => {
      const question = document.querySelector('.question')?.getBoundingClientRect();
      return {
        title: document.querySelector('h1').textContent,
        hasQuestion: Boolean(question),
        asking: question?.top >= -1 && question.bottom <= innerHeight,
        answered: Boolean(document.querySelector('.answer')),
        step: document.querySelector<HTMLInputElement>('.scrubber')?.value,
      };
    });

  let [before, presses] = [await state(), 0];
  while (!(before.answered && view.fragment().startsWith('browser'))) {
    await view.press('PageDown');
    const now = await state();
    expect(++presses, now.title).toBeLessThan(45);
    if (now.title !== before.title) {
      expect(before.answered, before.title).toBe(before.hasQuestion);
      presses = 0;
    } else if (now.answered && !before.answered) {
      expect([before.asking, now.asking], now.title).toEqual([true, true]);
      // The family's fourth step tells which scheme survived.
      if (view.fragment().startsWith('family')) expect(now.step).toBe('2');
    }
    before = now;
  }

  await view.go(linkTo('Squaring at level 1'));
  for (let i = 0; i < 12; i++) await view.press('PageDown');
  expect(await view.text('.answer')).toContain('16 multiplications');
});

test('on a phone, every page shows the part that its step describes, in sound words', async () => {
  const view = await open('', { viewport: PHONE, hasTouch: true, isMobile: true });
  for await (const path of everyPage(view)) {
    expect.soft(await view.page.locator('body').innerText(), path).not.toMatch(/←|Page Down|Click/);
    for (let i = 0; i < 6 && (await view.text('.position')); i++) {
      const before = await view.text('.position');
      await view.page.getByRole('button', { name: 'Next step' }).dispatchEvent('click');
      await view.press('Shift');
      if (before === (await view.text('.position'))) break;
      const [top, bottom, words] = await view.page.evaluate(() => {
        const part = document.querySelector('.described') ?? document.querySelector('.chart');
        const { top, bottom } = part.getBoundingClientRect();
        return [top, bottom, document.querySelector('.stepper').getBoundingClientRect().bottom];
      });
      const shown = Math.min(bottom, PHONE.height) - Math.max(top, words);
      const most = Math.min(bottom - top, PHONE.height - words);
      expect.soft(shown, `${path} after ${before}`).toBeGreaterThan(most - 10);
      expect.soft(await view.inView('.narration'), path).toBe(true);
      expect.soft(oddWordsIn(await view.text('main')), path).toBeUndefined();
    }
  }
});
