// The main path in the engines that Playwright cannot drive: from a server, and from disk.
import { pathToFileURL } from 'node:url';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { serve } from '../../bench/engines/server.ts';
import { openBrowser } from '../../bench/engines/webdriver.ts';

const server = await serve('demo');
afterAll(() => server.close());

const BASES = { site: `${server.url}dist/`, file: pathToFileURL('demo/dist/bike.html').href };
/** WebDriver's names for keys. */
const KEYS = { PageDown: '\uE00F', ArrowRight: '\uE014', Space: '\uE00D' };

/** Each link, and what its page must come to say. */
const PAGES = {
  'codes/puzzle?t=1&step=1': 'you found the error',
  'codes/eve?step=1': 'Try 1',
  'decoding/real?step=4': 'Decoded.',
  'decoding/constant-time?step=4': 'the very same',
  'inversion/chain?size=1&step=18': 'The product is 1',
  'inversion/divsteps?step=26': 'The product is 1',
  'inversion/race?size=toy&step=1': 'The winner',
  'failures/reuse?step=7': '400 of 400 decodings fail',
  'failures/measured?r=10037&step=2': 'After 2 rounds',
  family: 'The secrets are equal',
};

test.each([
  ['firefox', 'site'],
  ['firefox', 'file'],
  ['webkit', 'site'],
  ['webkit', 'file'],
] as const)('%s runs the %s', async (engine, build) => {
  const browser = await openBrowser(engine);
  onTestFinished(() => browser.close());
  const read = (selector: string) =>
    browser.evaluate('document.querySelector(args[0])?.textContent ?? ""', selector);
  const says = (selector: string, words: string) =>
    expect.poll(() => read(selector), { interval: 200 }).toContain(words);
  const press = (key: keyof typeof KEYS) => {
    const actions = ['keyDown', 'keyUp'].map((type) => ({ type, value: KEYS[key] }));
    return browser.send('POST', '/actions', { actions: [{ type: 'key', id: 'keys', actions }] });
  };

  await browser.goto(BASES[build]);
  await says('.verdict', 'The secrets are equal');
  await browser.click('.segments button:nth-child(2)');
  await browser.click('.controls > :nth-child(3) button');
  await says('.verdict', 'The secrets differ');
  const alice = await read('[data-name="Alice’s secret"]');
  // Space plays, and does not press the button again.
  await press('Space');
  await says('.position', '1 /');
  await browser.click('.chapter-menu a:nth-child(2)');
  await says('[data-name=K]', alice);
  await press('PageDown');
  await press('ArrowRight');
  await says('.position', '2 /');
  await browser.evaluate('history.go(-2)');
  await says('h1', 'Two strangers');

  for (const [link, words] of Object.entries(PAGES)) {
    await browser.evaluate('location.assign(args[0])', `#/${link}`);
    await says('.figure', words);
    expect(await read('[role=alert]'), link).toBe('');
  }
});
