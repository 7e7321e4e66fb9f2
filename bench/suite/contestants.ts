/** This package's entries in the suite, and the shape that every entry has. */
import { type Bike, type Level, type LoadOptions, loadBike } from 'bike-wasm';
import { loadHybrid } from 'bike-wasm/hybrid';
import { CODES } from '../../demo/parameters.ts';
import {
  BATCH_SIZE,
  type ExchangeTimes,
  exchangeTime,
  timeAsyncExchanges,
  timeEach,
  timeExchanges,
  timeKeygenBatch,
} from '../timing.ts';
import { HYBRID, OURS, type Sample, SCALAR, type Subject } from './results.ts';

/** Times a batch of about `calls` calls of each operation. */
export type Sampler = (calls: number) => Sample | Promise<Sample>;

export interface Contestant extends Subject {
  load(): Promise<Sampler>;
}

export const withExchange = (times: ExchangeTimes): Sample => ({
  ...times,
  exchange: exchangeTime(times),
});

function timeImports(kem: Bike, calls: number): number {
  const stored = kem.keygen().secretKey.export();
  return timeEach(Array.from({ length: calls }), () => kem.importSecretKey(stored))[1];
}

/** An exchange, and apart from it the calls that an exchange does not need. */
function bike(subject: Subject, options: LoadOptions): Contestant[] {
  const entry = (sample: (kem: Bike, calls: number) => Sample): Contestant => ({
    ...subject,
    async load() {
      const kem = await loadBike({ ...options, level: subject.level });
      return (calls) => sample(kem, calls);
    },
  });
  return [
    entry((kem, calls) => withExchange(timeExchanges(kem, calls))),
    entry((kem, calls) => ({
      'keygenBatch, per key': timeKeygenBatch(kem, Math.ceil(calls / BATCH_SIZE)),
      importSecretKey: timeImports(kem, calls),
    })),
  ];
}

export const ours = (level: Level) => bike({ group: 'bike', subject: OURS, level }, {});

export const variants = (level: Level): Contestant[] => [
  ...bike({ group: 'variants', subject: SCALAR, level }, { backend: 'scalar' }),
  ...bike({ group: 'variants', subject: 'BIKE 5.2', level }, { version: '5.2' }),
  {
    group: 'variants',
    subject: HYBRID,
    level,
    async load() {
      const kem = await loadHybrid({ level });
      return async (calls) => withExchange(await timeAsyncExchanges(kem, calls));
    },
  },
];

export async function inversions(level: Level): Promise<Contestant[]> {
  const { INVERSION_METHODS, loadLab } = await import('bike-wasm/lab');
  const { r } = CODES[level];
  return INVERSION_METHODS.map((method) => ({
    group: 'inversions',
    subject: method,
    level,
    async load() {
      const lab = await loadLab();
      const polynomial = lab.randomPolynomial({ r, seed: Date.now() });
      const invert = () => lab.invert({ r, polynomial, method });
      return (calls) => ({ invert: timeEach(Array.from({ length: calls }), invert)[1] });
    },
  }));
}
