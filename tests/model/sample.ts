// The fixed-weight sampler, on js-sha3's SHAKE256.
import { shake256 } from 'js-sha3';

/** The output of SHAKE256 as 32-bit words, and the two ways to draw an integer below n from it. */
export class Stream {
  #bytes = Buffer.alloc(0);
  #offset = 0;
  /** The numbers of the words that the unbiased draw threw away. */
  discarded: number[] = [];
  /** How many draws hit a position that was already taken. */
  duplicates = 0;

  constructor(readonly seed: Uint8Array) {}

  word() {
    if (this.#offset === this.#bytes.length) {
      this.#bytes = Buffer.from(shake256.arrayBuffer(this.seed, 8 * (2 * this.#offset + 1024)));
    }
    this.#offset += 4;
    return this.#bytes.readUInt32LE(this.#offset - 4);
  }

  scaled(n: number) {
    return Number((BigInt(this.word()) * BigInt(n)) >> 32n);
  }

  unbiased(n: number) {
    for (; ; this.discarded.push(this.#offset / 4 - 1)) {
      const word = this.word();
      if (word < n * Math.floor(2 ** 32 / n)) return word % n;
    }
  }

  /** `count` distinct positions below `limit`, in the order in which a secret key lists them. */
  sample(count: number, limit: number, draw: 'scaled' | 'unbiased' = 'scaled') {
    const positions: number[] = [];
    for (let i = count - 1; i >= 0; i--) {
      const candidate = i + this[draw](limit - i);
      const taken = positions.includes(candidate);
      if (taken) this.duplicates++;
      positions.unshift(taken ? i : candidate);
    }
    return positions;
  }
}
