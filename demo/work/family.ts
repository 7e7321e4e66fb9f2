import { type Level, loadBike, type Version } from 'bike-wasm';
import type { Lab } from 'bike-wasm/lab';
import { timeBatch } from '../../bench/timing.ts';
import { CODES } from '../parameters.ts';
import { seededBytes } from '../seeds.ts';

export type Member = 'BIKE1' | 'BIKE2' | 'BIKE3' | Version;

interface Kem<Key> {
  keygen(): { publicKey: Uint8Array; secretKey: Key };
  encapsulate(publicKey: Uint8Array): { ciphertext: Uint8Array; sharedSecret: Uint8Array };
  decapsulate(ciphertext: Uint8Array, secretKey: Key): Uint8Array;
}

/** `share` is how much of each encoding carries information. */
async function exchange<Key>(r: number, share: number, kem: Kem<Key>) {
  const { publicKey, secretKey } = kem.keygen();
  const { ciphertext, sharedSecret } = kem.encapsulate(publicKey);
  const agreed = kem.decapsulate(ciphertext, secretKey).join() === sharedSecret.join();
  const milliseconds = async (call: () => unknown) => (await timeBatch(call)) / 1000;
  const times = {
    keygen: await milliseconds(() => kem.keygen()),
    encapsulate: await milliseconds(() => kem.encapsulate(publicKey)),
    decapsulate: await milliseconds(() => kem.decapsulate(ciphertext, secretKey)),
  };
  const sizes = { publicKey: share * publicKey.length, ciphertext: share * ciphertext.length };
  return { r, sizes, publicKey, ciphertext, agreed, times };
}

/** Runs and times a seeded exchange: today's BIKE in the KEM itself, its ancestors in the lab. */
export async function runMember(lab: Lab, member: Member, level: Level, seed: number) {
  const [alice, bob] = [seededBytes(`Alice ${seed}`, 64), seededBytes(`Bob ${seed}`, 64)];
  if (member === '5.1' || member === '5.2') {
    const kem = await loadBike({ level, version: member });
    return exchange(CODES[level].r, 1, {
      keygen: () => kem.keygen({ seed: alice, reusable: true }),
      encapsulate: (publicKey) => kem.encapsulateForTesting(publicKey, bob.subarray(0, 32)),
      decapsulate: kem.decapsulate,
    });
  }
  const scheme = lab.scheme(`${member}-L${level}`);
  return exchange(scheme.r, member === 'BIKE2' ? 0.5 : 1, {
    keygen: () => scheme.keygen(alice),
    encapsulate: (publicKey) => scheme.encapsulate(publicKey, bob),
    decapsulate: scheme.decapsulate,
  });
}
