// npm run bench:dfr: the cost of a trial against native liboqs, two workers against one, and memory.
import { cpus } from 'node:os';
import { DECODERS, loadLab } from '../../dist/js/lab.js';
import { PeerUnavailable, startPeer } from '../peer/peer.ts';

const R = 10037;
const ROUNDS = 5;

const lab = await loadLab();
const peer = await startPeer().catch((error) => {
  if (!(error instanceof PeerUnavailable)) throw error;
  console.error(`No ratios: ${error.message}\n`);
});

/** Microseconds for each trial of a whole call, on the clock and in the CPU time of all threads. */
async function time(options: { trials: number; jobs: number; decoder?: string }) {
  const [start, used] = [performance.now(), process.cpuUsage()];
  await lab.failureRates({ r: R, seed: Date.now(), ...options });
  const { user, system } = process.cpuUsage(used);
  return {
    clock: (1000 * (performance.now() - start)) / options.trials,
    cpu: (user + system) / options.trials,
  };
}

const best = { native: Infinity, cpu: Infinity, one: Infinity, two: Infinity };
const memory = [];
for (let round = 0; round < ROUNDS; round++) {
  for (let i = 0; peer && i < 10; i++) {
    best.native = Math.min(best.native, (await peer.timeExchanges(1, 4)).decapsulate);
  }
  const { clock, cpu } = await time({ jobs: 1, trials: 25_000 });
  best.one = Math.min(best.one, clock);
  best.cpu = Math.min(best.cpu, cpu);
  best.two = Math.min(best.two, (await time({ jobs: 2, trials: 50_000 })).clock);
}
peer?.close();
const onProgress = ({ done }) => memory.push([done, process.memoryUsage.rss() / 2 ** 20]);
await lab.failureRates({ r: 13, d: 3, t: 2, trials: 1e7, jobs: 2, onProgress });

console.log(`Node ${process.versions.node} on ${cpus()[0]?.model}, ${lab.backend}, r = ${R}\n`);
console.log(
  `BGF, one worker    ${best.one.toFixed(1)} µs a trial, ${best.cpu.toFixed(1)} of CPU time`,
);
if (peer) {
  const share = `1/${(best.native / best.cpu).toFixed(1)}`;
  console.log(`${peer.name}  ${best.native.toFixed(0)} µs to decapsulate: a trial is ${share}`);
}
console.log(`BGF, two workers   ${(best.one / best.two).toFixed(2)} times as fast`);
for (const [done, mebibytes] of [memory[memory.length >> 3], memory.at(-2)]) {
  console.log(`Memory after ${done} toy trials: ${mebibytes.toFixed(0)} MiB`);
}
console.log('\nOne worker, µs of CPU time a trial');
for (const decoder of DECODERS) {
  const probe = await time({ decoder, jobs: 0, trials: 50 });
  const { cpu } = await time({ decoder, jobs: 1, trials: Math.ceil(2e6 / probe.cpu) });
  console.log(`  ${decoder.padEnd(14)}${cpu.toFixed(0).padStart(6)}`);
}
