// The lab's part of npm run bench: a race of the inversions, and the cost of a traced decoding.
import { DECODERS, INVERSION_METHODS, loadLab } from '../../dist/js/lab.js';

/** Those of Table 1 in the comparison of constant-time polynomial inversions. */
const PRIMES = [10499, 12323, 24659, 24781, 27067, 27581, 40973];
const LEVEL_1 = { r: 12323, d: 71, t: 134 };

const CONTESTANTS = {
  ...Object.fromEntries(INVERSION_METHODS.map((method) => [method, { method }])),
  'itoh-tsujii, stored maps': { method: 'itoh-tsujii', maps: 'precomputed' },
  'itoh-tsujii, squarings': { method: 'itoh-tsujii', squaringThreshold: 65536 },
  'divsteps, s = 1': { method: 'divsteps', stepSize: 1 },
  'divsteps, s = 8': { method: 'divsteps', stepSize: 8 },
};

/** Runs every call in turn, round after round, and gives each one's best time in microseconds. */
async function race(calls: Record<string, () => unknown>, seconds: number, afterRound = () => {}) {
  const best = Object.fromEntries(Object.keys(calls).map((name) => [name, Infinity]));
  // The first round also plans the chains and makes the maps.
  const end = performance.now() + 1000 * seconds;
  for (let round = 0; round < 4 || performance.now() < end; round++) {
    for (const [name, call] of Object.entries(calls)) {
      // A short call is repeated, so that it does not pay for the caches that its rival left.
      for (const turnEnd = performance.now() + 2; performance.now() < turnEnd; ) {
        const start = performance.now();
        call();
        best[name] = Math.min(best[name], 1000 * (performance.now() - start));
      }
    }
    await afterRound();
  }
  return best;
}

const callsOf = (settings: object, run) =>
  Object.fromEntries(Object.entries(settings).map(([name, each]) => [name, () => run(each)]));

export async function measureLab(loadOptions: object, peer, seconds: number) {
  const lab = await loadLab(loadOptions);
  const keygens = [];
  const timeKeygen = async () => peer && keygens.push((await peer.timeExchanges(1, 4)).keygen);

  const inversions = [];
  for (const r of PRIMES) {
    const polynomial = lab.randomPolynomial({ r, seed: Date.now() });
    const calls = callsOf(CONTESTANTS, (settings) => lab.invert({ r, polynomial, ...settings }));
    inversions.push({ r, microseconds: await race(calls, seconds / 3, timeKeygen) });
  }

  const { r, d, t } = LEVEL_1;
  const key = lab.randomKey({ r, d, seed: Date.now() });
  const error = lab.randomError({ r, t, seed: Date.now() });
  const options = { r, ...key, syndrome: lab.syndrome({ r, ...key, error }) };
  const decoders = Object.fromEntries(
    DECODERS.map((decoder) => [decoder, { ...options, decoder }]),
  );
  return {
    nativeKeygen: peer && Math.min(...keygens),
    inversions,
    decode: await race(callsOf(decoders, lab.decode), seconds / 3),
    traced: await race(
      callsOf(decoders, (each) => [...lab.decodingSteps(each)]),
      seconds / 3,
    ),
  };
}

export function printLab({ nativeKeygen, inversions, decode, traced }) {
  const row = (name: string, cells) =>
    console.log(name.padEnd(26) + cells.map((cell) => `${cell}`.padStart(9)).join(''));
  const level1 = inversions.find(({ r }) => r === LEVEL_1.r).microseconds;
  console.log();
  row('Inversion, µs, at r =', [...PRIMES, ...(nativeKeygen ? ['ratio*'] : [])]);
  for (const name of Object.keys(CONTESTANTS)) {
    const times = inversions.map(({ microseconds }) => microseconds[name].toFixed(0));
    row(name, [...times, ...(nativeKeygen ? [(level1[name] / nativeKeygen).toFixed(1)] : [])]);
  }
  if (nativeKeygen) {
    console.log(
      `* At r = ${LEVEL_1.r}, to a native level-1 keygen of ${nativeKeygen.toFixed(0)} µs.`,
    );
  }
  console.log();
  row('Level-1 decoding, µs', ['plain', 'traced']);
  for (const name of DECODERS) row(name, [decode[name].toFixed(0), traced[name].toFixed(0)]);
}
