// The examples of the docs, cut out of their pages and run against the packed package.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vite from 'vite';
import { beforeAll, describe, expect, test } from 'vitest';
import { ENGINE_NAMES } from '../../../bench/engines/engines.ts';
import { openBrowser } from '../../../bench/engines/webdriver.ts';
import { examplesOf, fileNameOf } from '../../support/docs.ts';
import { effort } from '../../support/effort.ts';
import { APP, runInWorkerd, viteOptions, writePage } from './support.ts';

const RECIPES = join(APP, 'recipes');
let api: string;
let page: string;

beforeAll(async () => {
  mkdirSync(RECIPES);
  for (const code of examplesOf('docs/using/recipes.md')) {
    writeFileSync(join(RECIPES, fileNameOf(code)), code);
  }
  writePage(APP, '/recipes-page.js', 'recipes.html');
  const { options } = viteOptions(APP);
  const build = { outDir: 'built/recipes', rolldownOptions: { input: join(APP, 'recipes.html') } };
  await vite.build({ ...options, build });

  const server = spawn(process.execPath, ['server.js'], {
    cwd: RECIPES,
    env: { ...process.env, PORT: '0' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  api = `${await once(server.stdout, 'data')}`.trim();
  const preview = { ...options.server, proxy: { '/api': api } };
  const site = await vite.preview({ ...options, build, preview });
  page = `${site.resolvedUrls.local[0]}recipes.html`;
  return () => server.kill() && site.close();
});

test.each([
  ['handshake', 'not a hello', 'these bytes are not a hello of bike-wasm/channel'],
  ['handshake', 'x'.repeat(65537), 'send at most 64 KiB'],
  ['message', 'hello', 'no such session'],
])('the server refuses a wrong %s (case %#)', async (path, body, reason) => {
  const response = await fetch(`${api}/api/${path}?session=1`, { method: 'POST', body });
  expect([response.status, await response.text()]).toEqual([400, reason]);
});

test('the edge recipe greets a client, and refuses what is no hello', async () => {
  expect(JSON.parse(await runInWorkerd('recipes-edge.js', '2026-12-01'))).toEqual([
    'Hello from the edge',
    400,
    'these bytes are not a hello of bike-wasm/channel',
  ]);
});

describe.each(effort(ENGINE_NAMES.slice(0, 1), ENGINE_NAMES))('in %s', (engine) => {
  let browser;
  async function load() {
    await browser.goto('about:blank');
    await browser.goto(page);
    await browser.waitFor('Boolean(window.recipes)');
  }
  const call = (name: string, ...args) =>
    browser.evaluate(`window.recipes.${name}(...args)`, ...args);

  beforeAll(async () => {
    browser = await openBrowser(engine);
    await load();
    return browser.close;
  });

  test('a page and the server exchange a message', async () => {
    expect(await call('ask', 'Grüße 🚲')).toBe('You said: Grüße 🚲');
  });

  test('a stored key outlives its page, and can be taken once', async () => {
    const { message, secret } = await call('storeKeyAndSend', 'kept');
    await load();
    expect(await call('receive', message)).toEqual(secret);
    expect(await call('receive', message)).toBeNull();
  });

  test('of two tabs that race for a stored key, exactly one gets it', async () => {
    const sent = [];
    for (let i = 0; i < 24; i++) sent.push(await call('storeKeyAndSend', `raced ${i}`));
    const [first, second] = await browser.inNewTab(async ({ opener }) => {
      await load();
      await browser.evaluate('void window.recipes.waitForRace()');
      await browser.switchTo(opener);
      const messages = sent.map(({ message }) => message);
      return call('race', messages);
    });
    const winners = sent.map((_, i) => [first[i], second[i]].filter(Boolean));
    expect(winners).toEqual(sent.map(({ secret }) => [secret]));
  });

  test('a key object is refused by postMessage and IndexedDB, rather than lost', async () => {
    expect(await call('cloneKeys')).toEqual(Array(6).fill('DataCloneError'));
  });

  test('every suite stores its keys, and a NIST one refuses a point off the curve', async () => {
    expect(await call('trySuites')).toEqual({
      x25519: [true],
      'x25519-mlkem': [true],
      x25519_bikel1: [true],
      p256_bikel1: [true, 'INVALID_ENCODING'],
      p384_bikel3: [true, 'INVALID_ENCODING'],
      p521_bikel5: [true, 'INVALID_ENCODING'],
    });
  });

  test('a worker agrees on a secret, and passes errors on', async () => {
    const [received, sent] = await call('agreeWithWorker', false);
    expect(received).toHaveLength(32);
    expect(received).toEqual(sent);
    await expect(call('agreeWithWorker', true)).rejects.toThrow('must be 5186 bytes, got 5185');
  });
});
