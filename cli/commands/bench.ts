/** `bike-wasm bench`: how fast the KEM is on this machine. */
import { cpus } from 'node:os';
import { type Bike, LEVELS, type LoadOptions, loadBike, VERSIONS } from 'bike-wasm';
import type { Command } from 'commander';
import {
  BATCH_SIZE,
  bestOf,
  type ExchangeTimes,
  race,
  sampleExchanges,
  timeKeygenBatch,
  withExchange,
} from '../../bench/timing.ts';
import { print, toJson, toTable } from '../support/print.ts';
import { backendOption, levelOption, numberFrom, versionOption } from '../support/values.ts';

async function measure(kem: Bike, seconds: number) {
  const batches = async () => ({ keygenBatch: await timeKeygenBatch(kem) });
  const samples = await race([sampleExchanges(kem), batches], { seconds });
  const { keygenBatch, ...exchange } = bestOf<keyof ExchangeTimes | 'keygenBatch'>(samples.flat());
  return { level: kem.level, microseconds: { ...withExchange(exchange), keygenBatch } };
}

async function bench({
  json,
  seconds,
  ...options
}: LoadOptions & { json?: true; seconds: number }) {
  const chosen = options.level === undefined ? LEVELS : [options.level];
  const kems = await Promise.all(chosen.map((level) => loadBike({ ...options, level })));
  const levels = [];
  for (const kem of kems) levels.push(await measure(kem, seconds));
  const { version, backend } = kems[0] as Bike;
  const machine = `Node ${process.versions.node} on ${cpus()[0]?.model ?? process.arch}`;
  if (json) return print(toJson({ version, backend, machine, levels }));

  const header = [
    'level',
    'keygen',
    'encapsulate',
    'decapsulate',
    'exchange',
    `key in a batch of ${BATCH_SIZE}`,
  ];
  const rows = levels.map(({ level, microseconds }) => [
    `${level}`,
    ...Object.values(microseconds).map((time) => time.toFixed(1)),
  ]);
  const title = `BIKE ${version} on ${backend}, ${machine}\nMicroseconds for each call, in the best round`;
  print(`${title}\n\n${toTable([header, ...rows])}`);
}

export function addBench(program: Command): void {
  program
    .command('bench')
    .summary('time the KEM on this machine')
    .description('Times each call of the KEM on fresh keys, and reports the best of many rounds.')
    .addOption(levelOption('only this security level'))
    .addOption(versionOption(VERSIONS))
    .addOption(backendOption())
    .option('--seconds <s>', 'time spent on each level', numberFrom(0, 3600), 1)
    .option('--json', 'print JSON')
    .action(bench);
}
