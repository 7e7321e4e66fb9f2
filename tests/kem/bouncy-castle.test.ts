// Bouncy Castle 1.87. The full form runs it live, through the Java program of the manual.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { LEVELS, loadBike } from '../../bindings/index.ts';
import { fromHex, seedFor, toHex, withBitFlipped } from '../support/bytes.ts';
import { examplesOf } from '../support/docs.ts';
import { FULL } from '../support/effort.ts';
import { run } from '../support/package.ts';

const cut = (secret, level) => toHex(secret.subarray(0, { 1: 16, 3: 24, 5: 32 }[level]));

/** A seeded key, with an honest ciphertext and a forged one. */
async function seeded(level) {
  const kem = await loadBike({ level });
  const { publicKey, secretKey } = kem.keygen({ seed: seedFor('Java', 64), reusable: true });
  const { ciphertext } = kem.encapsulateForTesting(publicKey, seedFor('Java m', 32));
  return { kem, secretKey, ciphertexts: [ciphertext, withBitFlipped(ciphertext, 0)] };
}

/** What Bouncy Castle decapsulates from those. */
const ANSWERS = {
  '1': ['028354d8e991464ff9fce28e7c486071', 'e5f581d4922c3282ccade66d02d35797'],
  '3': [
    'accf43a76624f6569f6592e6cc9723003a01d3f49b05dbfa',
    '648c7e6cc21fba9df7fadfae37e4a4e01fe3e78f2a250dd5',
  ],
  '5': [
    '1ac22c7f87b03dffe6643bdbf6eeb4d7a830e8e6f9f99a78fa966701aaabd3f6',
    '4a90bf1908544695ab0ef02445e62ae8c59bbe64930dfbc2d4093b1977cfc439',
  ],
};

test.each(LEVELS)("level %i begins its secrets with Bouncy Castle's", async (level) => {
  const { kem, secretKey, ciphertexts } = await seeded(level);
  const secrets = ciphertexts.map((each) => cut(kem.decapsulate(each, secretKey), level));
  expect(secrets).toEqual(ANSWERS[level]);
});

if (FULL) {
  let folder;
  let classPath;

  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), 'bike-java-'));
    const artifact = '-Dartifact=org.bouncycastle:bcprov-jdk18on:1.87';
    run(folder, ['mvn', '-q', '-B', 'dependency:copy', artifact, `-DoutputDirectory=${folder}`]);
    classPath = [folder, join(folder, 'bcprov-jdk18on-1.87.jar')].join(delimiter);
    writeFileSync(join(folder, 'Peer.java'), examplesOf('docs/using/interop.md', 'java')[0]);
    run(folder, ['javac', '-cp', classPath, 'Peer.java']);
    return () => rmSync(folder, { recursive: true });
  });

  describe.each(LEVELS)('live at level %i', (level) => {
    function java(request, ...values) {
      const input = [request, ...values.map(toHex)].join(' ');
      const output = execFileSync('java', ['-cp', classPath, 'Peer', `${level}`], { input });
      return `${output}`.trim().split(/\s+/).map(fromHex);
    }

    test('it decapsulates with our exported key, and gives the stored answers', async () => {
      const { secretKey, ciphertexts } = await seeded(level);
      const stored = secretKey.export({ layout: 'reference' });
      const secrets = ciphertexts.map((each) => toHex(java('decapsulate', stored, each)[0]));
      expect(secrets).toEqual(ANSWERS[level]);
    });

    test('it encapsulates to our key', async () => {
      const kem = await loadBike({ level });
      const { publicKey, secretKey } = kem.keygen();
      const [ciphertext, secret] = java('encapsulate', publicKey);
      expect(cut(kem.decapsulate(ciphertext, secretKey), level)).toBe(toHex(secret));
    });

    test('we encapsulate to its key, and import that key', async () => {
      const kem = await loadBike({ level });
      const [publicKey, stored] = java('keygen');
      const { ciphertext, sharedSecret } = kem.encapsulate(publicKey);
      expect(toHex(java('decapsulate', stored, ciphertext)[0])).toBe(cut(sharedSecret, level));
      const imported = kem.importSecretKey(stored);
      expect(imported.publicKey).toEqual(publicKey);
      expect(kem.decapsulate(ciphertext, imported)).toEqual(sharedSecret);
    });
  });
}
