/** A short check that an engine computes BIKE correctly, to run before anything is timed. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';
import { type Bike, LEVELS, type LoadOptions, loadBike, VERSIONS } from 'bike-wasm';

const counting = (first: number, length: number) =>
  Uint8Array.from({ length }, (_, i) => first + i);

export const KNOWN_INPUTS = { seed: counting(0, 64), m: counting(64, 32) };

/**
 * SHA-256 of the public key, the ciphertext, the sender's secret, the receiver's, and the answer to
 * the ciphertext with its first bit flipped. They come from the independent model in tests/model.
 */
export const KNOWN_ANSWERS = {
  '5.1': {
    1: '7ae148e336cf3f024f8d044fa988937d294870bf5a564dd4f67be70e82d28da2',
    3: 'e7b834ade2de61e70e7d73afd5d2a24e2a22d587112c60e9a93df82d24dc92ed',
    5: '41730a19426978b87faaafc335dd4ca0721a1d7f940a5ae90ec26ee3b1d76e31',
  },
  '5.2': {
    1: '2fefc42c07343d3e3bf39ab3050427c77f9468d3f3df637261633c4a269d8cf0',
    3: '8505bcae9ecc9935db2e7fef9f01f5096bcf4311092f397ac5026c3c5280721e',
    5: '31e8480a50e752766525c73a43dab295cc22d39d1870b5651d4edc20e1e61abf',
  },
};

function answerOf(kem: Bike): string {
  const { publicKey, secretKey } = kem.keygen({ seed: KNOWN_INPUTS.seed, reusable: true });
  const { ciphertext, sharedSecret } = kem.encapsulateForTesting(publicKey, KNOWN_INPUTS.m);
  const forged = ciphertext.map((byte, i) => (i === 0 ? byte ^ 1 : byte));
  const received = [ciphertext, forged].map((each) => kem.decapsulate(each, secretKey));
  return bytesToHex(sha256(concatBytes(publicKey, ciphertext, sharedSecret, ...received)));
}

/** Checks every level of both versions, and names them. A wrong answer throws. */
export async function checkKnownAnswers(options: LoadOptions = {}): Promise<string[]> {
  const passed = [];
  for (const version of VERSIONS) {
    for (const level of LEVELS) {
      const kem = await loadBike({ ...options, level, version });
      const name = `${version} level ${level} on ${kem.backend}`;
      if (answerOf(kem) !== KNOWN_ANSWERS[version][level]) {
        throw new Error(`BIKE ${name} gives a wrong known answer`);
      }
      passed.push(name);
    }
  }
  return passed;
}
