// A long life of one instance, shared by every level and version, with errors among the exchanges.
import assert from 'node:assert/strict';
import { setImmediate as pause } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { loadBike } from '../../bindings/index.ts';
import { digest, seedFor, toHex, withBitFlipped } from '../support/bytes.ts';
import { effort } from '../support/effort.ts';
import { SETS } from '../support/sets.ts';

const EXCHANGES = effort(1000, 200_000);
const CHECKPOINTS = 10;
/** Less than the short form would lose by keeping one key in every four. */
const MOST_GROWTH_BYTES = 500_000;
/** V8 may grow this part of its heap at any time, and the process with it. */
const YOUNG_GENERATION_BYTES = 48 * 2 ** 20;

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

async function memoryInUse() {
  // Array buffers are freed in the background, after the collection that finds them dead.
  for (let i = 0; i < 3; i++) await pause(collectGarbage());
  const { heapUsed, external, rss } = process.memoryUsage();
  return { live: heapUsed + external, rss };
}

/** The function K, from Node's SHA3-384. */
const secretOf = (...parts: Uint8Array[]) => digest('sha3-384', Buffer.concat(parts)).slice(0, 64);

/** Calls that must throw, by their code. Those about encodings and keys fail inside WebAssembly. */
function mistakes(kem, { publicKey, secretKey, ciphertext }) {
  const padded = (bytes: Uint8Array) => withBitFlipped(bytes, 8 * publicKey.length - 1);
  return [
    ['INVALID_ENCODING', () => kem.decapsulate(padded(ciphertext), secretKey)],
    ['INVALID_ENCODING', () => kem.encapsulate(padded(publicKey))],
    ['INVALID_ENCODING', () => kem.encapsulate(withBitFlipped(publicKey, 0))],
    ['INVALID_SECRET_KEY', () => kem.importSecretKey(new Uint8Array(kem.sizes.secretKey))],
    ['INVALID_LENGTH', () => kem.decapsulate(publicKey, secretKey)],
    ['INVALID_TYPE', () => kem.decapsulate(ciphertext, publicKey)],
  ] as const;
}

// This uses node:assert, which is quick and keeps nothing.
function exchange(kems, index: number) {
  const bytes = seedFor(`soak ${index}`, 100);
  const [seed, m, [size, version, mistake, forgery]] = [[0, 64], [64, 96], [96]].map((range) =>
    bytes.subarray(...range),
  );
  // Of eight exchanges, five are at level 1, two at level 3 and one at level 5.
  const kem = kems[3 * (version % 2) + [0, 0, 0, 0, 0, 1, 1, 2][size % 8]];
  const { publicKey, secretKey } = kem.keygen({ seed });
  const { ciphertext, sharedSecret } = kem.encapsulateForTesting(publicKey, m);
  assert.equal(toHex(sharedSecret), secretOf(m, ciphertext));

  const [code, call] = mistakes(kem, { publicKey, secretKey, ciphertext })[mistake % 24] ?? [];
  if (code) assert.throws(call, { code });

  const forged = forgery < 32;
  const sent = forged ? withBitFlipped(ciphertext, 97 * forgery) : ciphertext;
  const expected = secretOf(forged ? seed.subarray(32) : m, sent);
  assert.equal(toHex(kem.decapsulate(sent, secretKey)), expected, `exchange ${index}`);
  assert.throws(() => kem.decapsulate(sent, secretKey), { code: 'KEY_USED' });
}

test(`${EXCHANGES} exchanges are all right, and leave memory flat`, async () => {
  const kems = await Promise.all(SETS.map((set) => loadBike(set)));
  const readings = [];
  for (let index = 0; index < EXCHANGES; ) {
    for (let i = 0; i < EXCHANGES / CHECKPOINTS; i++) exchange(kems, index++);
    readings.push(await memoryInUse());
  }
  if (effort(false, true)) console.table(readings);
  // The first readings see the engine compile.
  const [first, last] = [readings[2], readings.at(-1)];
  expect(last.live - first.live).toBeLessThan(MOST_GROWTH_BYTES);
  expect(last.rss - first.rss).toBeLessThan(YOUNG_GENERATION_BYTES);
});
