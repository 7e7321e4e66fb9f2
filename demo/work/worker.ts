/** Whatever may take longer than a frame runs here. */
import { type Lab, loadLab } from 'bike-wasm/lab';
import { expose } from 'comlink';
import { traceDecoding } from './decoding.ts';
import { runMember } from './family.ts';
import { timeInversion, traceChain, traceDivsteps, traceJumps } from './inversion.ts';
import { traceRotations } from './rotation.ts';

const withLab =
  <Inputs extends unknown[], Output>(job: (lab: Lab, ...inputs: Inputs) => Output) =>
  async (...inputs: Inputs): Promise<Awaited<Output>> =>
    await job(await loadLab(), ...inputs);

const jobs = {
  traceDecoding: withLab(traceDecoding),
  traceChain: withLab(traceChain),
  traceDivsteps: withLab(traceDivsteps),
  traceJumps: withLab(traceJumps),
  timeInversion: withLab(timeInversion),
  listPrimes: withLab((lab, from: number, to: number) => lab.primes({ from, to })),
  traceRotations: withLab(traceRotations),
  runMember: withLab(runMember),
};

export type Jobs = typeof jobs;

expose(jobs);
