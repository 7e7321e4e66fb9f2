import { type Level, loadBike } from 'bike-wasm';

function timed<T>(call: () => T): [T, string] {
  const start = performance.now();
  const result = call();
  return [result, `${(performance.now() - start).toFixed(2)} ms`];
}

const hex = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

/** Runs one key exchange on fresh randomness, and describes it. Its times are of first calls. */
export async function describeExchange(level: Level): Promise<string> {
  const kem = await loadBike({ level });
  const [{ publicKey, secretKey }, keygenTime] = timed(() => kem.keygen());
  const [{ ciphertext, sharedSecret }, encapsulateTime] = timed(() => kem.encapsulate(publicKey));
  const [received, decapsulateTime] = timed(() => kem.decapsulate(ciphertext, secretKey));

  const row = (step: string, time: string, result: string) =>
    `  ${step.padEnd(12)}${time.padStart(9)}  ${result}`;
  const verdict = hex(received) === hex(sharedSecret) ? 'both sides agree' : 'THE SIDES DISAGREE';
  return [
    `BIKE ${kem.version}, level ${level}, on ${kem.backend}`,
    row('keygen', keygenTime, `public key of ${publicKey.length} bytes`),
    row('encapsulate', encapsulateTime, `ciphertext of ${ciphertext.length} bytes`),
    row('decapsulate', decapsulateTime, `secret of ${received.length} bytes, ${verdict}`),
    `  ${hex(received)}`,
  ].join('\n');
}
