/** The `lab` group, for Node alone: inversions at many sizes, and the cost of a traced decoding. */
import type { Backend } from 'bike-wasm';
import type { Lab } from 'bike-wasm/lab';
import { CURRENT_BUILD, importBuild } from '../builds.ts';
import type { Peer } from '../peer/peer.ts';
import { type Sample, timeAll } from '../timing.ts';

/** Those of Table 1 in the comparison of constant-time polynomial inversions. */
const PRIMES = [10499, 12323, 24659, 24781, 27067, 27581, 40973];
const LEVEL_1 = { r: 12323, d: 71, t: 134 };

type Settings = Omit<Parameters<Lab['invert']>[0], 'r' | 'polynomial'>;

/** These race beside each method at its defaults. */
const TUNINGS: Record<string, Settings> = {
  'itoh-tsujii, stored maps': { method: 'itoh-tsujii', maps: 'precomputed' },
  'itoh-tsujii, squarings': { method: 'itoh-tsujii', squaringThreshold: 65536 },
  'cea, squarings': { method: 'cea', squaringThreshold: 65536 },
  'tyt, squarings': { method: 'tyt', squaringThreshold: 65536 },
  'sac, squarings': { method: 'sac', squaringThreshold: 65536 },
  'divsteps, s = 1': { method: 'divsteps', stepSize: 1 },
  'divsteps, s = 8': { method: 'divsteps', stepSize: 8 },
  'divsteps, s = 128': { method: 'divsteps', stepSize: 128 },
};

/** Best times, in microseconds. */
export interface LabTimes {
  /** At level 1. */
  nativeKeygen?: number;
  inversions: { r: number; level?: 1; microseconds: Sample }[];
  decode: Sample;
  traced: Sample;
}

/** Each of its nine races lasts at least `seconds`. */
export async function measureLab(
  backend: Backend | undefined,
  peer: Peer | undefined,
  seconds: number,
): Promise<LabTimes> {
  const { DECODERS, INVERSION_METHODS, loadLab } = await importBuild(CURRENT_BUILD, 'lab');
  const lab = await loadLab({ backend });

  const keygens: number[] = [];
  const beforeTurn = async () => peer && keygens.push((await peer.timeExchanges(1, 4)).keygen);
  function raceOf<T>(entrants: [string, T][], run: (entrant: T) => unknown) {
    const calls = Object.fromEntries(entrants.map(([name, each]) => [name, () => run(each)]));
    // The first pass also plans the chains and makes the maps, so there must be a few more.
    return timeAll(calls, { passes: 4, seconds, turnMs: 2, beforeTurn });
  }

  const methods = INVERSION_METHODS.map((method): [string, Settings] => [method, { method }]);
  const inversions: LabTimes['inversions'] = [];
  for (const r of PRIMES) {
    const polynomial = lab.randomPolynomial({ r, seed: Date.now() });
    const microseconds = await raceOf([...methods, ...Object.entries(TUNINGS)], (settings) =>
      lab.invert({ r, polynomial, ...settings }),
    );
    inversions.push({ r, level: r === LEVEL_1.r ? 1 : undefined, microseconds });
  }

  const { r, d, t } = LEVEL_1;
  const key = lab.randomKey({ r, d, seed: Date.now() });
  const error = lab.randomError({ r, t, seed: Date.now() });
  const syndrome = lab.syndrome({ r, ...key, error });
  const decoders = DECODERS.map((decoder): [string, Parameters<Lab['decode']>[0]] => [
    decoder,
    { r, ...key, syndrome, decoder },
  ]);
  const decode = await raceOf(decoders, (options) => lab.decode(options));
  const traced = await raceOf(decoders, (options) => [...lab.decodingSteps(options)]);
  return { nativeKeygen: peer && Math.min(...keygens), inversions, decode, traced };
}
