// Runs the suite of bench/suite on the built package, in Node or in a browser.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'rolldown';
import { ROOT } from '../../tests/support/package.ts';
import { ISOLATED, serve } from '../engines/server.ts';
import { openBrowser } from '../engines/webdriver.ts';
import { liboqsBinaries } from '../suite/liboqs-plugin.ts';
import { OURS, SCALAR, summarizeSamples } from '../suite/results.ts';

/** One bundle for all engines. Without tsconfig.json's paths, `bike-wasm` is the built package. */
export async function buildSite(folder: string) {
  await build({
    cwd: ROOT,
    input: { suite: 'bench/suite/suite.ts', cold: 'bench/suite/cold.ts' },
    tsconfig: false,
    platform: 'neutral',
    resolve: { mainFields: ['module', 'main'] },
    external: /^node:/,
    plugins: [liboqsBinaries],
    output: { dir: folder },
  });
  writeFileSync(join(folder, 'index.html'), '<!doctype html><title>bike-wasm suite</title>');
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
}

function startNode(site: string, peer) {
  const url = (file: string) => pathToFileURL(join(site, file)).href;
  return {
    version: process.versions.node,
    async runSuite(options) {
      const { runSuite } = await import(url('suite.js'));
      return runSuite({ ...options, timeNative: peer?.timeExchanges });
    },
    timeFirstExchange(options) {
      const script = `import { timeFirstExchange } from '${url('cold.js')}';
        console.log(JSON.stringify(await timeFirstExchange(${JSON.stringify(options)})));`;
      const args = ['--input-type=module', '--eval', script];
      return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
    },
    close() {},
  };
}

const START_SUITE = `import('/suite.js').then(({ runSuite }) => {
  const timeNative = async (...request) => (await fetch('/native?' + request)).json();
  window.report = runSuite({ ...args[0], timeNative: args[1] ? timeNative : undefined });
})`;
const AWAIT_SUITE = 'Promise.race([window.report, new Promise((wake) => setTimeout(wake, 60000))])';
/** The pause lets the new tab's process finish starting. */
const FIRST_EXCHANGE = `import('/cold.js').then(async ({ timeFirstExchange }) => {
  await new Promise((wake) => setTimeout(wake, args[1]));
  return timeFirstExchange(args[0]);
})`;

async function startBrowser(name, site: string, peer, settleMs: number) {
  async function timeNative(request, response) {
    const [level, calls] = request.url.split('?')[1].split(',').map(Number);
    response.end(JSON.stringify(await peer.timeExchanges(level, calls)));
  }
  const browser = await openBrowser(name);
  const server = await serve(site, { headers: ISOLATED, routes: { '/native': timeNative } });
  return {
    version: browser.version,
    async runSuite(options) {
      await browser.goto(server.url);
      await browser.evaluate(START_SUITE, options, Boolean(peer));
      let report: unknown;
      while (!report) report = await browser.evaluate(AWAIT_SUITE);
      // Compiled code that is still alive could be shared with the cold runs.
      await browser.goto('about:blank');
      return report;
    },
    timeFirstExchange: (options) =>
      browser.inNewTab(async () => {
        await browser.goto(server.url);
        return browser.evaluate(FIRST_EXCHANGE, options, settleMs);
      }),
    close: () => browser.close().finally(server.close),
  };
}

/** Each sample has a new process or tab to itself. */
async function measureCold(engine, { coldLevels, coldRuns }) {
  const results = [];
  for (const level of coldLevels) {
    for (const [subject, backend] of [[OURS], [SCALAR, 'scalar']]) {
      const samples = [];
      for (let i = 0; i < coldRuns; i++) {
        samples.push(await engine.timeFirstExchange({ level, backend }));
      }
      results.push(...summarizeSamples({ group: 'cold', subject, level }, samples));
    }
  }
  return results;
}

export async function measureEngine(name: string, site: string, peer, plan) {
  const engine =
    name === 'node' ? startNode(site, peer) : await startBrowser(name, site, peer, plan.settleMs);
  try {
    const report = await engine.runSuite(plan);
    if (plan.groups.includes('cold')) report.results.push(...(await measureCold(engine, plan)));
    return { name, version: engine.version, ...report };
  } finally {
    await engine.close();
  }
}
