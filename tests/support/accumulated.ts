// One hash over many seeded exchanges and rejections, after the accumulated vectors of C2SP's CCTV.
// It finds carry and boundary faults too rare for a hundred known answers.
import { createHash } from 'node:crypto';
import { hash, modelKem } from '../model/kem.ts';
import { seedFor, withBitFlipped } from './bytes.ts';
import { effort } from './effort.ts';
import { SETS } from './sets.ts';

/** SHA-256 of the transcripts of so many rounds, as the model writes them. */
export const ACCUMULATED = {
  120: '83fc72e78a895b566b6d9ec4cb527f0c26723e259c6c0471b6f7779fc768a1f5',
  10000: 'f481caff9b38187ce0a8076d8cce06a0903c18df5dfd9639b4022e3aa4c92012',
};

export const ROUNDS = effort(120, 10000);

/** The sets take turns. One forgery in four flips a bit of c1, and the others a bit of c0. */
function* roundInputs(rounds: number) {
  const lengths = SETS.map(({ level }) => modelKem(level).r);
  for (let round = 0; round < rounds; round++) {
    const bytes = seedFor(`round ${round}`, 100);
    const set = round % SETS.length;
    const [r, draw] = [lengths[set], new DataView(bytes.buffer).getUint32(96, true)];
    const flippedBit = draw >>> 30 ? draw % r : 8 * Math.ceil(r / 8) + (draw % 256);
    yield { set, seed: bytes.subarray(0, 64), message: bytes.subarray(64, 96), flippedBit };
  }
}

/** `kems` has one of each of SETS. */
export function accumulate(kems, rounds: number) {
  const sha256 = createHash('sha256');
  for (const { set, seed, message, flippedBit } of roundInputs(rounds)) {
    const kem = kems[set];
    const { publicKey, secretKey } = kem.keygen({ seed, reusable: true });
    const { ciphertext, sharedSecret } = kem.encapsulateForTesting(publicKey, message);
    sha256.update(publicKey).update(secretKey.export()).update(ciphertext).update(sharedSecret);
    sha256.update(kem.decapsulate(ciphertext, secretKey));
    sha256.update(kem.decapsulate(withBitFlipped(ciphertext, flippedBit), secretKey));
  }
  return sha256.digest('hex');
}

/**
 * The model behind the package's interface. Its decoder is slow, so this takes the answers from the
 * specification: an honest ciphertext gives its secret, and any other gives K(sigma, c).
 */
export function modelKems() {
  return SETS.map(({ level, version }) => {
    const model = modelKem(level, version);
    let sent;
    return {
      keygen({ seed }) {
        const key = model.keygen(seed);
        return { publicKey: key.publicKey, secretKey: { ...key, export: () => model.store(key) } };
      },
      encapsulateForTesting(publicKey, m) {
        sent = model.encapsulate(publicKey, m);
        return sent;
      },
      decapsulate: (ciphertext, { sigma }) =>
        ciphertext === sent.ciphertext ? sent.sharedSecret : hash(sigma, ciphertext),
    };
  });
}
