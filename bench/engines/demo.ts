// The built demo in Chromium. It is served under /dist/, so every test also tries a base path.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { findEngine } from './engines.ts';
import { serve } from './server.ts';

export const PROJECTOR = { width: 1280, height: 720 };
export const PHONE = { width: 375, height: 740 };

/**
 * Waits until the page's workers have answered and it is drawn. That takes a few idle frames in a
 * row, since a canvas learns its size in one and is drawn in the next.
 */
export const settled = (page: Page) =>
  page.evaluate(async () => {
    for (let idle = 0; idle < 3; ) {
      await new Promise(requestAnimationFrame);
      const busy = !document.querySelector('h1') || document.querySelector('[aria-busy=true]');
      idle = busy ? 0 : idle + 1;
    }
  });

export async function startDemo(headers = {}) {
  const { capabilities, missing } = findEngine('chromium');
  const { binary, args } = capabilities['goog:chromeOptions'] ?? {};
  if (!binary) throw new Error(missing);
  const server = await serve('demo', { headers });
  const browser = await chromium.launch({ executablePath: binary, args });
  const url = `${server.url}dist/`;

  /** A fresh tab. `requests` and `errors` fill as it is used. */
  async function newTab(options: BrowserContextOptions = {}) {
    const page = await browser.newPage({ viewport: PROJECTOR, ...options });
    const requests: string[] = [];
    const errors: string[] = [];
    page.context().on('request', (request) => requests.push(request.url()));
    page.on('pageerror', (error) => errors.push(error.message));
    return { page, requests, errors };
  }

  /** The bytes of these requests, each gzipped. */
  const gzippedSize = (requests: string[]) =>
    [...new Set(requests)]
      .map((request) =>
        gzipSync(readFileSync(`demo/dist/${request.slice(url.length) || 'index.html'}`)),
      )
      .reduce((sum, { length }) => sum + length, 0);

  async function close() {
    await browser.close();
    server.close();
  }
  return { url, browser, newTab, gzippedSize, close };
}
