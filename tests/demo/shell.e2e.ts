// Links, keys, hosting and failure: what holds for every chapter.

import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { demo, open } from './support.ts';

test('a link reopens the exact picture, and Back retraces the way there', async () => {
  const view = await open('decoding/real');
  await view.click('Level 3');
  await view.click('Next seed');
  const start = await view.pictures();
  for (let i = 0; i < 3; i++) await view.press('ArrowRight');
  await expect.poll(view.fragment).toMatch(/size=3.*seed=2.*step=3/);

  const again = await open(view.fragment());
  expect(await again.narration()).toBe(await view.narration());
  expect(await again.pictures()).toEqual(await view.pictures());
  expect(await view.pictures()).not.toEqual(start);

  await view.page.goBack();
  await expect.poll(view.pictures).toEqual(start);
  await view.page.goBack();
  await view.page.goBack();
  await expect.poll(view.narration).toContain('134 errors hide');
});

test('a mangled link falls back with a notice that names the cause', async () => {
  const view = await open('exchange');
  const mangled = {
    'exchange?level=2&seed=4': ['level must be one of 1, 3, 5, not “2”', 'Two strangers'],
    'exchange?levle=3': ['no setting “levle”', 'Two strangers'],
    'exchange?seed=<img src=x>%E0%A4': ['not “<img src=x>', 'Two strangers'],
    'decoding/real?r=12324': ['r must be a prime', 'Two hills'],
    'decoding?step=99': ['step must be a whole number from 0 to 7', 'Many flips'],
    'decoding?error=5.5': ['error must be 1 to 16 rising numbers below 202', 'Many flips'],
    'codes?errors=1.99': ['errors must be', 'Errors leave'],
    'inversion/chian?step=2': ['no page “inversion/chian”', 'Squaring'],
    __proto__: ['no page', 'Two strangers'],
  };
  for (const [link, [notice, title]] of Object.entries(mangled)) {
    await view.go(link);
    expect(await view.text('.notice'), link).toContain(notice);
    expect(await view.text('h1')).toContain(title);
    expect(await view.text('.position')).toMatch(/^[01] \//);
  }

  await view.go('exchange?level=2&seed=4');
  await view.click('Dismiss');
  expect([view.fragment(), await view.text('.notice')]).toEqual(['exchange?seed=4', '']);
  await view.go('Decoding/Real/?decoder=BG&');
  expect([await view.text('.notice'), await view.text('.about b')]).toEqual(['', 'BG']);
});

test('arrows, space and a clicker drive the steps, and the clicker turns the page', async () => {
  const view = await open('decoding');
  const positions = [];
  for (const key of ['ArrowLeft', 'ArrowRight', 'PageDown', 'PageDown', 'PageUp', 'ArrowLeft']) {
    await view.press(key);
    positions.push((await view.text('.position'))[0]);
  }
  expect(positions.join('')).toBe('012321');
  const { y, height } = await view.page.locator('.figure').boundingBox();
  expect([y >= 0, y + height <= 720]).toEqual([true, true]);

  await view.press('Space');
  await expect.poll(() => view.text('.position')).toMatch(/^[3-7]/);
  await view.toLastStep();
  await view.page.getByRole('slider', { name: 'Errors' }).focus();
  for (let i = 0; i < 5 && !view.fragment().includes('/'); i++) {
    expect(await view.text('.slider b')).toBe('6|101');
    await view.press('PageDown');
  }
  expect(view.fragment()).toBe('decoding/real');
});

test('typing in a field does not drive the steps', async () => {
  const view = await open('exchange?message=');
  await view.page.getByRole('textbox').pressSequentially('a b');
  await view.press('ArrowRight');
  expect([await view.text('output'), await view.text('.position')]).toEqual(['a b', '0 / 5']);
});

test('the first view loads at most 150 kB gzipped', async () => {
  const view = await open('');
  await view.page.waitForLoadState('networkidle');
  expect(view.requests.length).toBeGreaterThan(3);
  expect(demo.gzippedSize(view.requests)).toBeLessThanOrEqual(150_000);
});

test('the single file works from disk, workers included', async () => {
  const base = pathToFileURL('demo/dist/bike.html').href;
  const view = await open('exchange', { base, offline: true });
  expect(await view.text('.verdict')).toContain('The secrets are equal');
  await view.go('decoding/real?step=4');
  expect(await view.narration()).toContain('Decoded.');
  await view.go('failures/reuse');
  expect((await view.rows()).at(-1)).toEqual(['42', '400', '400']);
});

test.each(['exchange', 'decoding'])(
  'without WebAssembly, %s says why it cannot run',
  async (path) => {
    const prepare = (page) => page.addInitScript(() => delete globalThis.WebAssembly);
    const view = await open(path, { prepare });
    expect(await view.text('[role=alert]')).toContain('This page needs WebAssembly');
  },
);

test('a page whose code cannot be fetched says so, and the others still work', async () => {
  const prepare = (page) => page.route('**/assets/worker-*', (route) => route.abort());
  const view = await open('decoding', { prepare });
  expect(await view.text('[role=alert]')).toContain('This figure could not be drawn');
  await view.go('codes');
  expect(await view.text('.algebra')).toContain('h0 = 1 + x + x4');
});
