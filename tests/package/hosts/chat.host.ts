// examples/chat, from the packed package, with its own server and real Chromium.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { findEngine } from '../../../bench/engines/engines.ts';
import { initiate } from '../../../bindings/channel/index.ts';
import { ROOT } from '../../support/package.ts';
import { APP } from './support.ts';

let link: string;
let browser;

beforeAll(async () => {
  const folder = join(APP, 'chat');
  cpSync(join(APP, 'node_modules/bike-wasm/examples/chat'), folder, { recursive: true });
  mkdirSync(join(folder, 'node_modules'));
  for (const name of ['ws', 'sirv']) {
    symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name));
  }
  const { binary, args } = findEngine('chromium').capabilities['goog:chromeOptions'];
  browser = await chromium.launch({ executablePath: binary, args });
  const server = spawn(process.execPath, ['server.js'], {
    cwd: folder,
    env: { ...process.env, PORT: '0' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  [link] = /http\S+/.exec(await once(server.stdout, 'data'));
  return () => Promise.all([server.kill(), browser.close()]);
});

const PATIENTLY = { timeout: 60_000 };

/** Resolves once the page has connected or given up. `frames` fills with all that crosses the wire. */
async function openTab(url = link) {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  const frames = [];
  page.on('websocket', (socket) => {
    for (const type of ['framesent', 'framereceived']) {
      socket.on(type, ({ payload }) => frames.push(payload));
    }
  });
  await page.goto(url);
  const status = await page
    .getByRole('status')
    .getByText(/connected/i)
    .textContent();
  const lines = () => page.locator('[role=log] p').allTextContents();
  return { page, frames, status, lines, name: /Guest \w+/.exec(status)?.[0] };
}

test('two tabs talk in order, text stays text, and none of it is on the wire', async () => {
  const [alice, bob] = [await openTab(), await openTab()];
  await expect.poll(bob.lines, PATIENTLY).toEqual([`${bob.name} has joined`]);
  const texts = ['Grüße 🚲', '<img src=x>', ...Array.from({ length: 20 }, (_, i) => `number ${i}`)];
  await alice.page.evaluate((texts) => {
    for (const text of texts) {
      document.querySelector('input').value = text;
      document.querySelector('form').requestSubmit();
    }
  }, texts);
  const said = texts.map((text) => `${alice.name}: ${text}`);
  await expect.poll(async () => (await bob.lines()).slice(1), PATIENTLY).toEqual(said);

  await bob.page.getByLabel('Message').fill('Hello');
  await bob.page.keyboard.press('Enter');
  await expect.poll(alice.lines, PATIENTLY).toContain(`${bob.name}: Hello`);
  expect(alice.frames.length).toBeGreaterThan(2 * texts.length);
  expect(Buffer.concat(alice.frames).toString()).not.toMatch(/number|Guest|Hello/);

  await bob.page.close();
  await expect.poll(alice.lines, PATIENTLY).toContain(`${bob.name} has left`);
});

test.each([
  [`#${'ab'.repeat(32)}`, 'psk or info differs'],
  ['', 'open the whole link'],
])('a link with a wrong key is told so (case %#)', async (key, cause) => {
  const { page, status } = await openTab(link.replace(/#.*/, key));
  expect(status).toContain(cause);
  expect(await page.getByLabel('Message').isDisabled()).toBe(true);
});

test('a client without the key is sent away, and the room carries on', async () => {
  const { hello } = await initiate({ psk: new Uint8Array(32).fill(1) });
  for (const [frames, status, reason] of [
    [['text'], 1008, 'HANDSHAKE_FAILED'],
    [[hello, new Uint8Array(20)], 1008, 'MESSAGE_REJECTED'],
    [[new Uint8Array(20_000)], 1009, ''],
  ]) {
    const socket = new WebSocket(new URL(link).origin);
    await once(socket, 'open');
    for (const frame of frames) socket.send(frame);
    expect((await once(socket, 'close')).map(String)).toEqual([`${status}`, reason]);
  }
  expect((await openTab()).status).toContain('Connected as');
});
