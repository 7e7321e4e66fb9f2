// npm run bench: the built package against native liboqs, alternating in one run.
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { LEVELS, loadBike } from '../../dist/js/index.js';
import { PeerUnavailable, startPeer } from '../peer/peer.ts';
import {
  BATCH_SIZE,
  bestOf,
  exchangeTime,
  summarize,
  timeExchanges,
  timeKeygenBatch,
} from '../timing.ts';
import { measureLab, printLab } from './lab.ts';
import { measureMemory } from './memory.ts';

const USAGE = `npm run bench -- [options]
  --level N      1, 3 or 5; may be repeated (all three)
  --version V    5.1 or 5.2 (5.1); liboqs has only 5.1
  --backend B    simd128 or scalar (the fastest)
  --seconds S    time spent on each level (3)
  --cold N       fresh processes for the cold path (15)
  --no-lab       skip the race of the lab's inversions and decoders
  --json         print JSON`;

/** Few enough that some rounds run undisturbed on a busy machine. */
const CALLS_PER_ROUND = 4;
const ROUNDS_PER_BATCH = 4;

function readOptions() {
  const { values } = parseArgs({
    options: {
      level: { type: 'string', multiple: true, default: LEVELS.map(String) },
      version: { type: 'string', default: '5.1' },
      backend: { type: 'string' },
      seconds: { type: 'string', default: '3' },
      cold: { type: 'string', default: '15' },
      'no-lab': { type: 'boolean' },
      json: { type: 'boolean' },
      help: { type: 'boolean' },
    },
  });
  const [seconds, cold] = [Number(values.seconds), Number(values.cold)];
  if (!(seconds > 0)) throw new Error(`--seconds must be positive, got ${values.seconds}`);
  if (!Number.isInteger(cold) || cold < 0)
    throw new Error(`--cold must be a count, got ${values.cold}`);
  return { ...values, seconds, cold };
}

async function measureLevel(kem, peer, seconds: number) {
  const [ourRounds, nativeRounds, batches] = [[], [], []];
  for (const end = performance.now() + 1000 * seconds; performance.now() < end; ) {
    for (let i = 0; i < ROUNDS_PER_BATCH; i++) {
      ourRounds.push(timeExchanges(kem, CALLS_PER_ROUND));
      if (peer) nativeRounds.push(await peer.timeExchanges(kem.level, CALLS_PER_ROUND));
    }
    batches.push(timeKeygenBatch(kem));
  }
  const [ours, native] = [bestOf(ourRounds), bestOf(nativeRounds)];
  return [
    ...Object.keys(ours).map((operation) => [operation, ours[operation], native[operation]]),
    ['exchange', exchangeTime(ours), exchangeTime(native)],
    [`keygenBatch(${BATCH_SIZE}) per key`, summarize(batches).best, native.keygen],
  ].map(([operation, microseconds, nativeMicroseconds]) => ({
    level: kem.level,
    operation,
    microseconds,
    ...(peer && { nativeMicroseconds, ratio: microseconds / nativeMicroseconds }),
  }));
}

function measureCold(loadOptions: object, processes: number) {
  const script = fileURLToPath(new URL('cold.js', import.meta.url));
  const runs = Array.from({ length: processes }, () => {
    const output = execFileSync(process.execPath, [script, JSON.stringify(loadOptions)]);
    const steps: Record<string, number> = JSON.parse(output.toString());
    return { ...steps, total: Object.values(steps).reduce((sum, time) => sum + time) };
  });
  return Object.keys(runs[0] ?? {}).map((step) => ({
    step,
    ...summarize(runs.map((run) => run[step])),
  }));
}

function print({ subject, machine, peer, warm, memory, lab, cold }) {
  const row = (name: string, cells: (string | undefined)[]) =>
    console.log(name.padEnd(32) + cells.map((cell = '') => cell.padStart(12)).join(''));
  console.log(`${subject}${peer ? ` against ${peer}` : ''}\n${machine}\n`);
  row('Best round', ['ours, µs', ...(peer ? ['native, µs', 'ratio'] : [])]);
  for (const { level, operation, microseconds, nativeMicroseconds, ratio } of warm) {
    const cells = [microseconds.toFixed(1), nativeMicroseconds?.toFixed(1), ratio?.toFixed(2)];
    row(`L${level} ${operation}`, cells);
  }
  row(
    '\nPeak working memory, kB'.padEnd(33),
    memory.map(({ level }) => `L${level}`),
  );
  for (const operation of Object.keys(memory[0].bytes)) {
    row(
      operation,
      memory.map(({ bytes }) => (bytes[operation] / 1000).toFixed(0)),
    );
  }
  if (cold.length > 0) row('\nCold path, level 1 '.padEnd(33), ['best, ms', 'median, ms']);
  for (const { step, best, median } of cold) row(step, [best.toFixed(1), median.toFixed(1)]);
  if (lab) printLab(lab);
}

function exitWithUsage(error: Error): never {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exit(2);
}

const options = await Promise.resolve().then(readOptions).catch(exitWithUsage);
if (options.help) {
  console.log(USAGE);
  process.exit();
}
const { version, backend } = options;
const kems = await Promise.all(
  options.level.map((level) => loadBike({ level: Number(level), version, backend })),
).catch(exitWithUsage);

const peer = await startPeer().catch((error) => {
  if (!(error instanceof PeerUnavailable)) throw error;
  console.error(`No ratios: ${error.message}\n`);
});
const warm = [];
for (const kem of kems) warm.push(...(await measureLevel(kem, peer, options.seconds)));
const lab = options['no-lab'] ? undefined : await measureLab({ backend }, peer, options.seconds);
peer?.close();
const memory = [];
for (const { level } of kems) {
  memory.push({ level, bytes: await measureMemory({ level, version, backend }) });
}

const report = {
  subject: `bike-wasm (BIKE ${version}, ${kems[0].backend})`,
  machine: `Node ${process.versions.node} on ${cpus()[0]?.model}`,
  peer: peer?.name,
  warm,
  memory,
  lab,
  cold: measureCold({ version, backend }, options.cold),
};
if (options.json) console.log(JSON.stringify(report, null, 2));
else print(report);
