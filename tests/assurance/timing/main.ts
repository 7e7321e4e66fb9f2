// npm run test:timing: fixed against random secrets, in Node and the three browser engines.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Option, program } from 'commander';
import { markdownTable } from 'markdown-table';
import { build } from 'rolldown';
import { ENGINE_NAMES, type EngineName } from '../../../bench/engines/engines.ts';
import { ISOLATED, serve } from '../../../bench/engines/server.ts';
import { openBrowser } from '../../../bench/engines/webdriver.ts';
import * as sampler from './sample.ts';
import { compare, T_LIMIT } from './statistics.ts';

const ENGINES = ['node', ...ENGINE_NAMES];
const WARM_UP_CALLS = 1000;
const CALLS_PER_REQUEST = 2000;
// The page imports the module, because Firefox gives each WebDriver script imports of its own.
const PAGE = `<!doctype html><title>Timing</title>
<script type="module">window.sampler = await import('/sample.js');</script>`;

const choice = (flags: string, help: string, choices: string[], initial: unknown = choices[0]) =>
  new Option(flags, help).choices(choices).default(initial);

const { engines, calls, level, version, backend } = program
  .name('npm run test:timing --')
  .description(`Fails if a call's |t| exceeds ${T_LIMIT}, or if the leaky control's does not.`)
  .addOption(choice('--engines <names...>', 'where to run', ENGINES, ENGINES))
  .addOption(choice('--level <level>', 'the security level', ['1', '3', '5']))
  .addOption(choice('--version <version>', 'of the specification', ['5.1', '5.2']))
  .addOption(choice('--backend <backend>', 'the binary', ['simd128', 'scalar']))
  .option('--calls <count>', 'timed calls of each kind', Number, 20_000)
  .parse()
  .opts();
if (!Number.isInteger(calls) || calls < 1) program.error('--calls must be a positive integer');

/** `call` runs an export of sample.ts in the engine. */
async function measure(engine: string, call) {
  const rows = [];
  for (const subject of await call('prepare', { level: Number(level), version, backend })) {
    await call('sample', subject, WARM_UP_CALLS);
    const classes = [[], []];
    for (let done = 0; done < calls; done += CALLS_PER_REQUEST) {
      const times = await call('sample', subject, Math.min(CALLS_PER_REQUEST, calls - done));
      for (const which of [0, 1]) classes[which].push(...times[which]);
    }
    const { median, difference, resolution, t, leaks } = compare(classes[0], classes[1]);
    if (leaks !== (subject === 'control')) process.exitCode = 1;
    const figures = [median.toFixed(0), ...[difference, resolution, t].map((x) => x.toFixed(2))];
    rows.push([engine, subject, ...figures, leaks ? 'leak' : 'none seen']);
  }
  return rows;
}

async function measureBrowser(name: EngineName) {
  const site = mkdtempSync(join(tmpdir(), 'bike-wasm-timing-'));
  process.on('exit', () => rmSync(site, { recursive: true }));
  writeFileSync(join(site, 'index.html'), PAGE);
  const input = fileURLToPath(new URL('sample.ts', import.meta.url));
  await build({ input, output: { dir: site } });
  const browser = await openBrowser(name);
  const server = await serve(site, { headers: ISOLATED });
  try {
    await browser.goto(server.url);
    await browser.waitFor('Boolean(window.sampler)');
    const script = 'window.sampler[args[0]](...args.slice(1))';
    return await measure(`${name} ${browser.version}`, (...args) =>
      browser.evaluate(script, ...args),
    );
  } finally {
    server.close();
    await browser.close();
  }
}

const measureNode = () =>
  measure(`node ${process.versions.node}`, (name, ...args) => ({ ...sampler })[name](...args));

const table = [['Engine', 'Call', 'Median µs', 'Difference µs', 'Resolution µs', 't', 'Verdict']];
for (const engine of engines) {
  console.error(`Timing ${engine}`);
  table.push(...(await (engine === 'node' ? measureNode() : measureBrowser(engine))));
}
console.log(`BIKE ${version} level ${level} on ${backend}, ${calls} calls of each kind\n`);
console.log(markdownTable(table, { align: [...'llrrrrl'] }));
