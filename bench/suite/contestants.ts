/** This package's entries in the suite, and the shape that every entry has. */
import { type Bike, type Level, type LoadOptions, loadBike } from 'bike-wasm';
import { loadHybrid } from 'bike-wasm/hybrid';
import { exchanges, type Sampler, sampleExchanges, timeBatch, timeKeygenBatch } from '../timing.ts';
import { CHANNEL_LOADERS } from './channel.ts';
import { HYBRID, SCALAR, type Subject } from './results.ts';

/**
 * To add rows to every table, add one of these to a list below. Each key of its samples is a row:
 * `load: async () => async () => ({ seal: await timeBatch(() => seal(message)) })`.
 * If `load` throws, the engine is reported as unable to run it.
 */
export interface Contestant extends Subject {
  load(): Promise<Sampler>;
}

/** The calls that an exchange does not need. */
function otherCalls(kem: Bike): Sampler {
  const stored = kem.keygen().secretKey.export();
  return async () => ({
    'keygenBatch, per key': await timeKeygenBatch(kem),
    importSecretKey: await timeBatch(() => kem.importSecretKey(stored)),
  });
}

/** Every operation of the KEM that `load` gives, which may be another revision's. */
export function bike(subject: Subject, options: LoadOptions, load = loadBike): Contestant[] {
  const loadKem = () => load({ ...options, level: subject.level });
  return [
    { ...subject, load: async () => exchanges(sampleExchanges(await loadKem())) },
    { ...subject, load: async () => otherCalls(await loadKem()) },
  ];
}

export const variants = (level: Level): Contestant[] => [
  ...bike({ group: 'variants', subject: SCALAR, level }, { backend: 'scalar' }),
  ...bike({ group: 'variants', subject: 'BIKE 5.2', level }, { version: '5.2' }),
  {
    group: 'variants',
    subject: HYBRID,
    level,
    load: async () => exchanges(sampleExchanges(await loadHybrid({ level }))),
  },
  ...Object.entries(level === 1 ? CHANNEL_LOADERS : {}).map(
    ([subject, load]): Contestant => ({ group: 'variants', subject, level, load }),
  ),
];

const BLOCK_BITS = { 1: 12323, 3: 24659, 5: 40973 };

export async function inversions(level: Level): Promise<Contestant[]> {
  const { INVERSION_METHODS, loadLab } = await import('bike-wasm/lab');
  const r = BLOCK_BITS[level];
  return INVERSION_METHODS.map((method) => ({
    group: 'inversions',
    subject: method,
    level,
    async load() {
      const lab = await loadLab();
      const polynomial = lab.randomPolynomial({ r, seed: Date.now() });
      return async () => ({ invert: await timeBatch(() => lab.invert({ r, polynomial, method })) });
    },
  }));
}
