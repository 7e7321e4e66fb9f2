/** Times the public calls on fresh random keys, in any engine. All times are in microseconds. */
import type { Bike } from '../bindings/kem/kem.ts';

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

/** The same for a KEM whose calls return promises, such as one on Web Crypto. */
export type AsyncKem<Key> = {
  [Call in keyof TimedKem<Key>]: (
    ...inputs: Parameters<TimedKem<Key>[Call]>
  ) => Promise<ReturnType<TimedKem<Key>[Call]>>;
};

export interface Summary {
  best: number;
  median: number;
  /** The distance between the quartiles. */
  spread: number;
}

/** The keys that share one inversion. */
export const BATCH_SIZE = 32;

/** Reads the clock only around the whole list, since browsers' clocks are coarse. */
export function timeEach<In, Out>(inputs: In[], call: (input: In) => Out): [Out[], number] {
  const start = performance.now();
  const outputs = inputs.map(call);
  return [outputs, ((performance.now() - start) * 1000) / inputs.length];
}

async function timeEachInTurn<In, Out>(
  inputs: In[],
  call: (input: In) => Promise<Out>,
): Promise<[Out[], number]> {
  const outputs = [];
  const start = performance.now();
  for (const input of inputs) outputs.push(await call(input));
  return [outputs, ((performance.now() - start) * 1000) / inputs.length];
}

function checkAgreement(sent: { message: { sharedSecret: Uint8Array } }[], secrets: Uint8Array[]) {
  if (sent.some(({ message }, i) => message.sharedSecret.join() !== secrets[i]?.join())) {
    throw new Error('the two sides of a timed exchange disagree');
  }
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
  checkAgreement(sent, secrets);
  return { keygen, encapsulate, decapsulate };
}

/** As {@link timeExchanges}. Each call is awaited before the next, so this measures latency. */
export async function timeAsyncExchanges<Key>(
  kem: AsyncKem<Key>,
  calls: number,
): Promise<ExchangeTimes> {
  const [pairs, keygen] = await timeEachInTurn(Array.from({ length: calls }), () => kem.keygen());
  const [sent, encapsulate] = await timeEachInTurn(pairs, async (pair) => ({
    pair,
    message: await kem.encapsulate(pair.publicKey),
  }));
  const [secrets, decapsulate] = await timeEachInTurn(sent, ({ pair, message }) =>
    kem.decapsulate(message.ciphertext, pair.secretKey),
  );
  checkAgreement(sent, secrets);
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
