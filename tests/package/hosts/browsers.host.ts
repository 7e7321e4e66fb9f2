// The packed package in each browser: as it is, and through each bundler with no configuration.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ENGINE_NAMES } from '../../../bench/engines/engines.ts';
import { serve } from '../../../bench/engines/server.ts';
import { openBrowser } from '../../../bench/engines/webdriver.ts';
import { examplesOf } from '../../support/docs.ts';
import { effort } from '../../support/effort.ts';
import { APP, expectAllPassed, requireTool, viteOptions, writePage } from './support.ts';

const STRICT_POLICY = "default-src 'self'; script-src 'self'";

/** The same scripts, importing the package's files by their URLs. */
function writeUnbundled() {
  mkdirSync(join(APP, 'plain'));
  for (const file of readdirSync(APP).filter((name) => name.endsWith('.js'))) {
    const code = readFileSync(join(APP, file), 'utf8').replace(
      /from ['"]bike-wasm(?:\/(\w+))?['"]/g,
      (_, entry = 'index') => `from '/node_modules/bike-wasm/dist/js/${entry}.js'`,
    );
    writeFileSync(join(APP, 'plain', file), code);
  }
  writePage(join(APP, 'plain'), 'page.js');
  writePage(join(APP, 'plain'), 'expected.js', 'idle.html');
}

/** Each builds page.js into `folder`, and returns its warnings. */
const BUNDLERS = {
  async 'vite build'(folder: string) {
    const { options, warnings } = viteOptions(APP);
    await vite.build({ ...options, build: { outDir: folder } });
    return warnings;
  },
  async webpack(folder: string) {
    async function build(options) {
      const all = { mode: 'production', context: APP, ...options };
      const { warnings, errors } = (await promisify(requireTool('webpack'))(all)).toJson();
      return [...errors, ...warnings].map(({ message }) => message);
    }
    // The lab is larger than the 244 KiB that webpack advises. The other entries must not be.
    const kem = { entry: './kem-only.js', output: { path: join(folder, 'kem-only') } };
    const page = { entry: './page.js', output: { path: folder }, performance: false };
    const warnings = [...(await build(kem)), ...(await build(page))];
    writePage(folder, 'main.js');
    return warnings;
  },
  async esbuild(outdir: string) {
    const options = { entryPoints: [join(APP, 'page.js')], outdir, bundle: true, format: 'esm' };
    const { warnings } = await esbuild.build(options);
    writePage(outdir, 'page.js');
    return warnings;
  },
};

const outputOf = (bundler: string) => join(APP, 'built', bundler.replace(' ', '-'));
const warnings = {};

beforeAll(async () => {
  writeUnbundled();
  writePage(APP, '/page.js');
  for (const [name, bundle] of Object.entries(BUNDLERS)) {
    warnings[name] = await bundle(outputOf(name));
  }
});

test.each(Object.keys(BUNDLERS))('%s gives no warning', (name) => {
  expect(warnings[name]).toEqual([]);
});

describe.each(ENGINE_NAMES)('%s', (engine) => {
  let browser;
  beforeAll(async () => {
    browser = await openBrowser(engine);
    return browser.close;
  });

  async function visit(folder: string, path = '', policy?: string) {
    const server = await serve(folder, {
      headers: policy && { 'Content-Security-Policy': policy },
    });
    onTestFinished(server.close);
    await browser.goto(server.url + path);
  }
  const outcome = () => browser.waitFor('window.outcome');

  test('runs a plain module script', async () => {
    await visit(APP, 'plain/');
    expectAllPassed(await outcome());
  });

  test("runs the manual's page with no bundler", async () => {
    writeFileSync(join(APP, 'manual.html'), examplesOf('docs/using/hosts.md', 'html')[0]);
    await visit(APP, 'manual.html');
    expect(await browser.waitFor("document.querySelector('output').value")).toBe('true');
  });

  test('runs in a module worker', async () => {
    await visit(APP, 'plain/idle.html');
    const reply = await browser.evaluate(`new Promise((resolve, reject) => {
      const worker = new Worker('/plain/worker.js', { type: 'module' });
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(message);
    })`);
    expectAllPassed(reply);
  });

  test("runs under a strict policy with 'wasm-unsafe-eval'", async () => {
    await visit(APP, 'plain/', `${STRICT_POLICY} 'wasm-unsafe-eval'`);
    expectAllPassed(await outcome());
  });

  test('says what a policy without it must allow', async () => {
    await visit(APP, 'plain/', STRICT_POLICY);
    expect(await outcome()).toEqual({
      name: 'BikeError',
      code: 'WASM_UNAVAILABLE',
      message: expect.stringContaining("'wasm-unsafe-eval'"),
    });
  });

  if (effort(engine === 'chromium', true)) {
    describe('through a bundler', () => {
      test.each(Object.keys(BUNDLERS))('runs the output of %s', async (name) => {
        await visit(outputOf(name));
        expectAllPassed(await outcome());
      });

      test('runs under vite dev', async () => {
        const { options, warnings } = viteOptions(APP);
        const server = await (await vite.createServer(options)).listen();
        onTestFinished(() => server.close());
        await browser.goto(server.resolvedUrls.local[0]);
        expectAllPassed(await outcome());
        expect(warnings).toEqual([]);
      });
    });
  }
});
