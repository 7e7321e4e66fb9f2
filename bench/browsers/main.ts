// npm run bench:browsers: one suite in Node, Chromium, Firefox and WebKit, beside native liboqs.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { findEngine } from '../engines/engines.ts';
import { PeerUnavailable, startPeer } from '../peer/peer.ts';
import { REPORT_FORMAT } from '../suite/results.ts';
import { compareReports, withRatios } from './analysis.ts';
import { buildSite, measureEngine } from './measure.ts';
import { readOptions, USAGE } from './options.ts';
import { writeDocs, writeReport } from './output.ts';
import { formatReport } from './tables.ts';

function fail(message: string, status: number): never {
  console.error(message);
  process.exit(status);
}

async function measure({ engines: names, enginesRequired, native, plan }) {
  const missing = names
    .map((name) => ({ name, reason: name !== 'node' && findEngine(name).missing }))
    .filter(({ reason }) => reason);
  for (const { name, reason } of missing) console.error(`${name} is missing: ${reason}`);
  if (enginesRequired && missing.length > 0) process.exit(1);

  const site = mkdtempSync(join(tmpdir(), 'bike-wasm-suite-'));
  process.on('exit', () => rmSync(site, { recursive: true }));
  await buildSite(site);
  const peer = !native
    ? undefined
    : await startPeer().catch((error) => {
        if (!(error instanceof PeerUnavailable)) throw error;
        console.error(`No ratios to native: ${error.message}`);
      });

  const engines = [];
  for (const name of names.filter((name) => !missing.some((each) => each.name === name))) {
    console.error(`Timing ${name}`);
    try {
      engines.push(withRatios(await measureEngine(name, site, peer, plan)));
    } catch (error) {
      // The other engines' results are still worth having.
      console.error(error);
      missing.push({ name, reason: `it failed: ${error.message.split('\n')[0]}` });
      process.exitCode = 1;
    }
  }
  peer?.close();
  const machine = `${cpus()[0]?.model.trim()}, ${cpus().length} cores, load average ${loadavg()[1].toFixed(1)}`;
  const date = new Date().toISOString();
  return { format: REPORT_FORMAT, date, machine, peer: peer?.name, plan, missing, engines };
}

const options = await Promise.resolve(process.argv.slice(2))
  .then(readOptions)
  .catch((error) => fail(`${error.message}\n\n${USAGE}`, 2));
if (options.help) {
  console.log(USAGE);
  process.exit();
}

const report = await measure(options);
console.log(formatReport(report, options.statistic));

if (options.out) writeReport(report, options.out, options.statistic);
if (options.docs) {
  if (!report.peer || report.missing.length > 0) fail('The docs need a whole run.', 1);
  writeDocs(report, options.statistic);
}

if (options.baseline) {
  const { compared, regressions } = compareReports(options.baseline, report, options.tolerance);
  if (compared === 0) fail('The two reports have no result in common.', 1);
  console.log(`\n${regressions.length} regressions in ${compared} results`);
  for (const { engine, group, subject, level, operation, slowdown } of regressions) {
    const name = `${engine}, ${group}, L${level} ${subject}: ${operation}`;
    console.log(`REGRESSION ${name} takes ${slowdown.toFixed(2)} times as long`);
    process.exitCode = 1;
  }
}
