/** Times the public calls on fresh random keys, in any engine. All times are in microseconds. */
import type { Bike } from '../kem.ts';

/** The mean time of one call. */
export interface ExchangeTimes {
  keygen: number;
  encapsulate: number;
  decapsulate: number;
}

/** Any KEM with synchronous calls, so that rivals can be timed in the same way. */
export interface TimedKem<Key> {
  keygen(): { publicKey: Uint8Array; secretKey: Key };
  encapsulate(publicKey: Uint8Array): { ciphertext: Uint8Array; sharedSecret: Uint8Array };
  decapsulate(ciphertext: Uint8Array, secretKey: Key): Uint8Array;
}

export interface Summary {
  best: number;
  median: number;
  /** The distance between the quartiles. */
  spread: number;
}

/** The keys that share one inversion. */
export const BATCH_SIZE = 32;

/** Reads the clock only around the whole list, since browsers' clocks are coarse. */
function timeEach<In, Out>(inputs: In[], call: (input: In) => Out): [Out[], number] {
  const start = performance.now();
  const outputs = inputs.map(call);
  return [outputs, ((performance.now() - start) * 1000) / inputs.length];
}

/** Runs `calls` whole exchanges, one operation at a time, and checks that each agrees. */
export function timeExchanges<Key>(kem: TimedKem<Key>, calls: number): ExchangeTimes {
  const [pairs, keygen] = timeEach(Array.from({ length: calls }), () => kem.keygen());
  const [sent, encapsulate] = timeEach(pairs, (pair) => ({
    pair,
    message: kem.encapsulate(pair.publicKey),
  }));
  const [secrets, decapsulate] = timeEach(sent, ({ pair, message }) =>
    kem.decapsulate(message.ciphertext, pair.secretKey),
  );
  if (sent.some(({ message }, i) => message.sharedSecret.join() !== secrets[i]?.join())) {
    throw new Error('the two sides of a timed exchange disagree');
  }
  return { keygen, encapsulate, decapsulate };
}

/** The time for one key of `keygenBatch(32)`, over `calls` batches. */
export function timeKeygenBatch(kem: Pick<Bike, 'keygenBatch'>, calls = 1): number {
  return timeEach(Array.from({ length: calls }), () => kem.keygenBatch(BATCH_SIZE))[1] / BATCH_SIZE;
}

export const exchangeTime = ({ keygen, encapsulate, decapsulate }: ExchangeTimes): number =>
  keygen + encapsulate + decapsulate;

export function summarize(samples: readonly number[]): Summary {
  const sorted = [...samples].sort((a, b) => a - b);
  const quantile = (share: number) => sorted[Math.round(share * (sorted.length - 1))] ?? Number.NaN;
  return { best: quantile(0), median: quantile(0.5), spread: quantile(0.75) - quantile(0.25) };
}

/** The best time of each operation over several rounds: noise only ever adds. */
export function bestOf(rounds: readonly ExchangeTimes[]): ExchangeTimes {
  const best = (operation: keyof ExchangeTimes) =>
    summarize(rounds.map((round) => round[operation])).best;
  return {
    keygen: best('keygen'),
    encapsulate: best('encapsulate'),
    decapsulate: best('decapsulate'),
  };
}
