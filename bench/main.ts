/** `npm run bench` and `npm run bench:browsers`: the suite in each engine, beside its yardsticks. */
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { CommanderError } from 'commander';
import { findEngine } from './engines/engines.ts';
import { buildSite, measureEngine } from './measure.ts';
import { measureLab } from './node/lab.ts';
import { measureMemory } from './node/memory.ts';
import { type Options, readOptions, type Script } from './options.ts';
import { startPeers } from './peer/peer.ts';
import { withRatios } from './report/analysis.ts';
import { toJson, writeDocs, writeReport } from './report/output.ts';
import { findRegressions } from './report/regressions.ts';
import type { Plan, Report } from './report/report.ts';
import { formatReport } from './report/tables.ts';
import { REPORT_FORMAT } from './suite/results.ts';

function fail(message: string, status: number): never {
  console.error(message);
  process.exit(status);
}

async function measure(options: Options): Promise<Report> {
  const { plan, statistic } = options;
  const missing = options.engines.flatMap((name) => {
    const reason = name !== 'node' && findEngine(name).missing;
    return reason ? { name, reason } : [];
  });
  for (const { name, reason } of missing) console.error(`${name} is missing: ${reason}`);
  if (options.enginesRequired && missing.length > 0) process.exit(1);

  const site = mkdtempSync(join(tmpdir(), 'bike-wasm-suite-'));
  process.on('exit', () => rmSync(site, { recursive: true }));
  await buildSite(site, plan);
  const peers = options.native ? await startPeers() : [];

  const report: Report = {
    format: REPORT_FORMAT,
    statistic,
    date: new Date().toISOString(),
    machine: `${cpus()[0]?.model.trim()}, ${cpus().length} cores, load average ${loadavg()[0]?.toFixed(1)}`,
    peer: peers[0]?.name,
    widestPeer: peers[1]?.name,
    plan,
    missing: [...missing],
    engines: [],
  };
  for (const name of options.engines) {
    if (missing.some((each) => each.name === name)) continue;
    console.error(`Timing ${name}`);
    try {
      report.engines.push(withRatios(await measureEngine(name, site, peers, plan)));
    } catch (error) {
      // The other engines' results are still worth having.
      console.error(error);
      report.missing.push({ name, reason: `it failed: ${String(error).split('\n')[0]}` });
      process.exitCode = 1;
    }
  }
  if (options.memory) {
    const measured = plan.levels.map((level) => measureMemory({ ...plan.load, level }));
    report.memory = await Promise.all(measured);
  }
  if (options.lab) {
    report.lab = await measureLab(plan.load?.backend, peers[0], (plan.seconds ?? 0) / 3);
  }
  for (const peer of peers) peer.close();
  return report;
}

function readCommandLine(): Options {
  const [script, ...args] = process.argv.slice(2);
  try {
    return readOptions(script as Script, args);
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) process.exit();
    fail(`${error.message}\nFor the options: npm run ${script} -- --help`, 2);
  }
}

const options = readCommandLine();
const report = await measure(options);
console.log(options.json ? toJson(report) : formatReport(report, options.statistic));

if (options.out) await writeReport(report, options.out);
if (options.docs) {
  if (!report.peer || report.missing.length > 0) fail('The docs need a whole run.', 1);
  await writeDocs(report);
}

if (options.baseline) {
  const measureAgain = (names: string[], plan: Plan) => {
    console.error('Timing what seems slower again');
    const engines = options.engines.filter((name) => names.includes(name));
    return measure({ ...options, engines, plan, memory: false, lab: false });
  };
  const { baseline, tolerance } = options;
  const { compared, regressions } = await findRegressions(
    baseline,
    report,
    tolerance,
    measureAgain,
  );
  if (compared === 0) fail('The two reports have no result in common.', 1);
  const say = options.json ? console.error : console.log;
  say(`\n${regressions.length} regressions in ${compared} results`);
  for (const { engine, group, subject, level, operation, slowdown } of regressions) {
    const name = `${engine}, ${group}, L${level} ${subject}: ${operation}`;
    say(`REGRESSION ${name} takes ${slowdown.toFixed(2)} times as long`);
    process.exitCode = 1;
  }
}
