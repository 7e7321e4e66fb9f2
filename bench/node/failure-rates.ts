// npm run bench:dfr: the cost of a trial for each decoder, beside native liboqs and, on request, a
// git revision; two workers against one; and memory.
import { cpus } from 'node:os';
import type { FailureRateOptions, Lab } from 'bike-wasm/lab';
import { program } from 'commander';
import { markdownTable } from 'markdown-table';
import { buildRevision, CURRENT_BUILD, importBuild } from '../builds.ts';
import { startPeers } from '../peer/peer.ts';

type Case = Omit<FailureRateOptions, 'trials'>;

const R = 10037;
const ROUNDS = 7;
const ROUND_MICROSECONDS = 150_000;
const TOY = { r: 587, d: 15, t: 18, iterations: 7 };

const { against, decodersOnly } = program
  .name('npm run bench:dfr --')
  .option('--against <revision>', 'also time this git revision, on the same trials')
  .option('--decoders-only', 'leave out native liboqs, workers and memory')
  .parse()
  .opts<{ against?: string; decodersOnly?: true }>();

const current = await importBuild(CURRENT_BUILD, 'lab');
const revision = against ? await importBuild(buildRevision(against), 'lab') : undefined;
const [lab, revisionLab] = [await current.loadLab(), await revision?.loadLab()];

/** The microseconds of each trial in a whole call, on the clock and of all threads' CPU time. */
async function time(on: Lab, options: FailureRateOptions & { trials: number }) {
  const [start, used] = [performance.now(), process.cpuUsage()];
  const { points } = await on.failureRates(options);
  const { user, system } = process.cpuUsage(used);
  return {
    clock: (1000 * (performance.now() - start)) / options.trials,
    cpu: (user + system) / options.trials,
    counts: JSON.stringify(points.map(({ failures, stepsNeeded }) => [failures, stepsNeeded])),
  };
}

/** Each lab's best CPU time on the calling thread, taking turns, and whether their counts agree. */
async function race(labs: Lab[], settings: Case) {
  const options = { ...settings, jobs: 0, trials: 20 };
  // The first calls also warm the code up.
  for (let i = 0; i < 3; i++) {
    options.trials = Math.ceil(ROUND_MICROSECONDS / (await time(lab, options)).cpu);
  }
  const best = labs.map(() => Infinity);
  const counts = new Set<string>();
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, contestant] of labs.entries()) {
      const measured = await time(contestant, options);
      best[i] = Math.min(best[i] ?? Infinity, measured.cpu);
      counts.add(measured.counts);
    }
  }
  return { best, agree: counts.size === 1 };
}

async function printDecoders(): Promise<void> {
  const cases: [string, Case][] = [
    ['bgf, r = 587, d = 15', TOY],
    ['the same, binomial rule', { ...TOY, thresholds: { rule: 'binomial' }, gap: 1 }],
    ...current.DECODERS.map((decoder): [string, Case] => [decoder, { r: R, decoder }]),
    ['bike-flip, r = 12323', { r: 12323, decoder: 'bike-flip' }],
  ];
  const rows = [['Decoder', 'µs a trial', ...(against ? [against, 'Speed-up', 'Counts'] : [])]];
  for (const [name, settings] of cases) {
    const known = revision?.DECODERS.some((decoder) => decoder === (settings.decoder ?? 'bgf'));
    const { best, agree } = await race(revisionLab && known ? [lab, revisionLab] : [lab], settings);
    const [ours = NaN, theirs] = best;
    const beside = theirs ? [(theirs / ours).toFixed(2), agree ? 'same' : 'differ'] : [];
    rows.push([name, ...best.map((us) => us.toFixed(us < 10 ? 2 : 0)), ...beside]);
  }
  console.log(markdownTable(rows, { align: ['l', 'r', 'r', 'r', 'l'] }));
}

async function printWorkers(): Promise<void> {
  const peers = await startPeers();
  const [peer] = peers;
  const best = { native: Infinity, cpu: Infinity, one: Infinity, two: Infinity };
  for (let round = 0; round < ROUNDS; round++) {
    for (let i = 0; peer && i < 10; i++) {
      best.native = Math.min(best.native, (await peer.timeExchanges(1, 4)).decapsulate);
    }
    const { clock, cpu } = await time(lab, { r: R, jobs: 1, trials: 25_000 });
    best.one = Math.min(best.one, clock);
    best.cpu = Math.min(best.cpu, cpu);
    best.two = Math.min(best.two, (await time(lab, { r: R, jobs: 2, trials: 50_000 })).clock);
  }
  for (const each of peers) each.close();

  console.log(
    `\nBGF, one worker: ${best.one.toFixed(1)} µs a trial, ${best.cpu.toFixed(1)} of CPU time`,
  );
  console.log(`BGF, two workers: ${(best.one / best.two).toFixed(2)} times as fast`);
  if (!peer) return;
  const share = `1/${(best.native / best.cpu).toFixed(1)}`;
  console.log(`${peer.name}: ${best.native.toFixed(0)} µs to decapsulate, so a trial is ${share}`);
}

async function printMemory(): Promise<void> {
  const lines: string[] = [];
  await lab.failureRates({
    ...TOY,
    trials: 1e7,
    jobs: 2,
    onProgress({ done }) {
      const mebibytes = process.memoryUsage.rss() / 2 ** 20;
      lines.push(`Memory after ${done} toy trials: ${mebibytes.toFixed(0)} MiB`);
    },
  });
  // By the last report the workers have ended.
  console.log(`${lines[lines.length >> 3]}\n${lines.at(-2)}`);
}

console.log(`Node ${process.versions.node} on ${cpus()[0]?.model}, ${lab.backend}, r = ${R}\n`);
await printDecoders();
if (!decodersOnly) {
  await printWorkers();
  await printMemory();
}
