// The reader keeps their scene and their place, on every page.
import { expect, test } from 'vitest';
import { everyPage, open } from './support.ts';

const parameters = (view) => Object.fromEntries(new URLSearchParams(view.fragment().split('?')[1]));
const CHOSEN = '.segments [aria-pressed=true]';

test('a level, a seed, a flipped bit and a message follow the reader through chapter 1', async () => {
  const view = await open('exchange');
  for (const name of ['Level 3', 'Next seed', 'Flip a bit']) await view.click(name);
  await view.page.getByRole('textbox').fill('Hello');
  const alice = await view.text('[data-name="Alice’s secret"]');
  await view.follow(/Inside/);
  expect(await view.text('[data-name=K]')).toBe(alice);

  await view.click('Next seed');
  await view.follow(/Alice and Bob/);
  expect(parameters(view)).toEqual({ level: '3', seed: '3', flip: '11261', message: 'Hello' });

  // Level 1 has no such bit, wherever that level is chosen.
  await view.go('exchange?level=5&flip=40000');
  await view.follow(/The family/);
  await view.click('Level 1');
  await view.follow(/A key exchange/);
  expect([parameters(view), await view.text('.notice')]).toEqual([{ level: '1' }, '']);
});

test('the seed and the level reach every page that has one', async () => {
  const view = await open('exchange?level=3&seed=2');
  const followed = [];
  while (await view.page.locator('[rel=next]').count()) {
    await view.follow(/^Next /);
    const [link, controls] = [view.fragment(), await view.text('.controls')];
    expect(await view.text('[role=alert]'), link).toBe('');
    expect(await view.page.evaluate(() => scrollY), link).toBe(0);
    if (controls.includes('Seed ')) expect(controls, link).toContain('Seed 2');
    const [level] = (await view.texts(CHOSEN)).filter((name) => /^(Level )?[135]$/.test(name));
    if (level) followed.push(level.at(-1));
  }
  expect(new Set(followed)).toEqual(new Set('3'));
  expect(followed.length).toBeGreaterThan(6);
});

test('on every page, the step survives a visit elsewhere, a repeated choice and Space', async () => {
  const view = await open('');
  for await (const path of everyPage(view)) {
    if (!(await view.text('.position'))) continue;
    await view.click('Next step');
    const place = await view.text('.position');

    await view.follow(/^Next /);
    await view.follow(/^Previous /);
    expect(await view.text('.position'), path).toBe(place);

    const link = view.fragment();
    for (const chosen of await view.page.locator(CHOSEN).all()) await chosen.click();
    expect(view.fragment(), path).toBe(link);

    if (!(await view.text('.controls')).includes('Next seed')) continue;
    await view.page.getByRole('button', { name: 'Next seed' }).click();
    const { seed } = parameters(view);
    await view.page.locator('.transport').waitFor();
    await view.page.keyboard.press('Space');
    expect(parameters(view).seed, path).toBe(seed);
    await view.go(path);
  }
});

test('Space still presses a button that was reached with Tab', async () => {
  const view = await open('exchange');
  await view.click('Level 5');
  await view.press('Tab');
  await view.press('Space');
  expect(parameters(view)).toEqual({ level: '5', seed: '2' });
});

test('every question hides its answer, and its proof keeps the scene', async () => {
  const view = await open('');
  const asked = [];
  for await (const path of everyPage(view)) {
    if (!(await view.text('.question'))) continue;
    asked.push(path);
    const controls = await view.text('.controls');
    if (controls.includes('Next seed')) await view.click('Next seed');
    if (controls.includes('Level 3')) await view.click('Level 3');
    const { seed, level, size } = parameters(view);

    expect(await view.text('.answer')).toBe('');
    const verdicts = [];
    for (const option of await view.page.locator('.question button').all()) {
      await option.click();
      verdicts.push(await view.text('.answer strong'));
    }
    expect(verdicts.sort(), path).toEqual(['Not quite.', 'Not quite.', 'Right.']);

    if (!(await view.text('.answer a'))) continue;
    await view.follow('See it happen');
    const proof = parameters(view);
    expect([proof.seed, proof.level ?? proof.size], path).toEqual([seed, level ?? size]);
    expect([await view.text('[role=alert]'), await view.inView('.figure')], path).toEqual([
      '',
      true,
    ]);
  }
  expect(asked).toEqual(
    expect.arrayContaining(['codes/eve', 'decoding/constant-time', 'failures/measured']),
  );
});

test('a proof keeps the reader’s message, decoder and effort', async () => {
  const view = await open('');
  for (const link of [
    'exchange?message=Hi',
    'decoding?decoder=d1',
    'failures?decoder=bg&effort=longer',
  ]) {
    await view.page.evaluate((hash) => location.assign(hash), `#/${link}&guess=1`);
    await view.page.getByRole('link', { name: 'See it happen' }).click();
    expect(view.fragment()).toContain(link.split('?')[1]);
    await view.go('codes/puzzle');
  }
});

test('the step stays while t is dragged or a second decoder joins', async () => {
  const view = await open('decoding/real?decoder=d1&step=2');
  await view.page.getByRole('slider', { name: 'Errors' }).fill('0');
  await view.page.getByRole('slider', { name: 'Errors' }).fill('139');
  await view.choose('Compare with', 'bg');
  expect(await view.text('.position')).toBe('2 / 9');
  await view.toLastStep();
  await view.choose('Compare with', 'none');
  expect([parameters(view).step, await view.text('.notice')]).toEqual(['5', '']);
});

test('the address keeps up with Play, and Back stops it and leaves the page', async () => {
  const view = await open('codes', { prepare: (page) => page.clock.install() });
  await view.go('inversion?size=1');
  await view.page.clock.pauseAt(Date.now() + 3_600_000);
  const play = async (milliseconds: number) => {
    for (let done = 0; done < milliseconds; done += 50) await view.page.clock.runFor(50);
  };
  await view.page.keyboard.press('Space');
  await play(2000);
  const shown = Number(await view.page.getByRole('slider', { name: 'Step' }).inputValue());
  expect(shown).toBeGreaterThan(200);
  expect(Number(parameters(view).step)).toBeGreaterThan(shown / 2);

  await view.page.goBack();
  await play(500);
  expect(view.fragment()).toBe('inversion?size=1');
  await view.page.goBack();
  expect(view.fragment()).toBe('codes');
});

test('a simulation’s counts outlive a visit to a failure, a pause and another decoder', async () => {
  let workers = 0;
  const prepare = async (page) => page.on('worker', () => workers++);
  const view = await open('failures?decoder=bgb', { prepare });
  const rows = await view.rows();
  await view.page.locator('.counts a').first().click();
  await view.page.getByRole('img', { name: /Map/ }).waitFor();
  const started = workers;
  await view.back();
  expect([await view.rows(), workers]).toEqual([rows, started]);

  const press = (name: string) => view.page.getByRole('button', { name, exact: true }).click();
  await press('100×');
  await expect.poll(() => view.text('.counts a')).not.toBe('');
  await view.click('Pause the simulation');
  const paused = await view.rows();
  await press('BG');
  await view.click('BGB');
  expect([await view.rows(), await view.text('.progress button')]).toEqual([paused, 'Resume']);
});

test('a benchmark that fails to start leaves the last result in view', async () => {
  const view = await open('browser');
  await view.click('Run the suite');
  const rows = await view.rows();
  expect(rows.length).toBeGreaterThan(5);
  expect(await view.text('.figure')).not.toMatch(/0\.00\d/);
  await view.page.route('**/assets/suite-worker-*', (route) => route.abort());
  await view.click('Run the suite');
  expect(await view.text('[role=alert]')).toContain('did not start');
  expect(await view.rows()).toEqual(rows);
});

test('the theme is remembered', async () => {
  const view = await open('codes', { colorScheme: 'light' });
  await view.click('Switch to dark');
  await view.page.reload();
  await view.page.getByRole('button', { name: 'Switch to light' }).waitFor();
  expect(await view.page.locator('html').getAttribute('data-theme')).toBe('dark');
});
