/** X25519 with BIKE on plain bytes. Every value is the 32 bytes of X25519, then BIKE's. */
import { sha3_256 } from '@noble/hashes/sha3.js';
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { BIKE_MESSAGE_BYTES, BIKE_SEED_BYTES } from '../generated/kem.ts';
import {
  type Encapsulation,
  type Layout,
  type RawKem,
  recognizeLength,
  type Sizes,
} from '../kem/raw-kem.ts';
import { type KeyScheme, peekSecretKey, spendSecretKey } from '../kem/secret-key.ts';
import { type Bytes, checkBytes, withRandomBytes } from '../runtime/bytes.ts';
import {
  exportScalar,
  generatePair,
  importPair,
  importPeerPoint,
  multiply,
  X25519_BYTES,
  type X25519Pair,
} from './x25519.ts';

const x25519Part = (bytes: Uint8Array) => bytes.subarray(0, X25519_BYTES);
const bikePart = (bytes: Uint8Array) => bytes.subarray(X25519_BYTES);

/** Web Crypto's handle on the first part of a key's material. Importing it anew would be slow. */
const pairs = new WeakMap<Uint8Array, X25519Pair>();

/** Joins two secrets, and wipes them. */
function moveJoined(first: Uint8Array, second: Uint8Array): Bytes {
  const joined = concatBytes(first, second) as Bytes;
  first.fill(0);
  second.fill(0);
  return joined;
}

function keyMaterial(pair: X25519Pair, scalar: Uint8Array, bikeKey: Uint8Array): Uint8Array {
  const material = moveJoined(scalar, bikeKey);
  pairs.set(material, pair);
  return material;
}

export class HybridScheme implements KeyScheme<Promise<Bytes>> {
  readonly asynchronous = true;
  /** Such as "X25519-BIKE-L1-5.1". It is also the combiner's label. */
  readonly name: string;
  readonly sizes: Sizes;
  readonly #bike: RawKem;

  constructor(bike: RawKem) {
    this.#bike = bike;
    this.name = `X25519-${bike.name}`;
    this.sizes = Object.freeze({
      publicKey: X25519_BYTES + bike.sizes.publicKey,
      secretKey: X25519_BYTES + bike.sizes.secretKey,
      ciphertext: X25519_BYTES + bike.sizes.ciphertext,
      sharedSecret: sha3_256.outputLen,
    });
  }

  /** A copy, since the caller may change its bytes while we wait for Web Crypto. */
  #read(name: string, value: unknown, lengths: readonly number[]): Bytes {
    const recognize = (length: number) => {
      const [hybrid, plain] = [length - X25519_BYTES, length].map((each) =>
        recognizeLength(this.#bike.wasm, each),
      );
      return [hybrid && `${hybrid} with X25519`, plain && `${plain} of BIKE alone`]
        .filter(Boolean)
        .join(' or ');
    };
    return new Uint8Array(checkBytes(name, value, lengths, recognize));
  }

  /** Hashing all that was sent binds the secret to it, even if one of the two schemes is broken. */
  #combine(bikeSecret: Bytes, x25519Secret: Bytes, ciphertext: Bytes, publicKey: Uint8Array) {
    const hash = sha3_256.create().update(bikeSecret).update(x25519Secret);
    bikeSecret.fill(0);
    // The hash wipes its state when it gives its digest.
    return hash
      .update(ciphertext)
      .update(publicKey)
      .update(utf8ToBytes(this.name))
      .digest() as Bytes;
  }

  async keygen(): Promise<{ publicKey: Bytes; material: Uint8Array }> {
    const pair = await generatePair(true);
    const scalar = await exportScalar(pair.privateKey);
    try {
      const [made] = withRandomBytes(BIKE_SEED_BYTES, (seed) => this.#bike.keygen(seed));
      const { publicKey, key } = made as NonNullable<typeof made>;
      const material = keyMaterial(pair, scalar, key);
      return { publicKey: concatBytes(pair.point, publicKey) as Bytes, material };
    } finally {
      scalar.fill(0);
    }
  }

  async encapsulate(value: unknown): Promise<Encapsulation> {
    const publicKey = this.#read('publicKey', value, [this.sizes.publicKey]);
    const peer = await importPeerPoint('publicKey', x25519Part(publicKey) as Bytes);
    const own = await generatePair(false);
    const x25519Secret = await multiply(own.privateKey, peer);
    try {
      const sent = withRandomBytes(BIKE_MESSAGE_BYTES, (m) =>
        this.#bike.encapsulate(bikePart(publicKey), m),
      );
      const ciphertext = concatBytes(own.point, sent.ciphertext) as Bytes;
      const sharedSecret = this.#combine(sent.sharedSecret, x25519Secret, ciphertext, publicKey);
      return { ciphertext, sharedSecret };
    } finally {
      x25519Secret.fill(0);
    }
  }

  readCiphertext(value: unknown): Bytes {
    return this.#read('ciphertext', value, [this.sizes.ciphertext]);
  }

  /**
   * All waiting comes first. BIKE then decapsulates and the key is wiped in one synchronous step,
   * which no other call can enter.
   */
  async decapsulate(ciphertext: Bytes, secretKey: unknown): Promise<Bytes> {
    const own = pairs.get(peekSecretKey(this, secretKey)) as X25519Pair;
    const peer = await importPeerPoint('ciphertext', x25519Part(ciphertext) as Bytes);
    const x25519Secret = await multiply(own.privateKey, peer);
    try {
      return spendSecretKey(this, secretKey, (material) => {
        const publicKey = this.publicKeyOf(material);
        const bikeSecret = this.#bike.decapsulate(bikePart(ciphertext), bikePart(material));
        return this.#combine(bikeSecret, x25519Secret, ciphertext, publicKey);
      });
    } finally {
      x25519Secret.fill(0);
    }
  }

  async importKey(value: unknown): Promise<Uint8Array> {
    const lengths = this.#bike.storedKeyLengths.map((length) => X25519_BYTES + length);
    const stored = this.#read('a secret key', value, lengths);
    try {
      const pair = await importPair(x25519Part(stored));
      return keyMaterial(pair, x25519Part(stored), this.#bike.importKey(bikePart(stored)));
    } finally {
      stored.fill(0);
    }
  }

  publicKeyOf(material: Uint8Array): Bytes {
    const { point } = pairs.get(material) as X25519Pair;
    return concatBytes(point, this.#bike.publicKeyOf(bikePart(material))) as Bytes;
  }

  exportKey(material: Uint8Array, layout?: Layout): Promise<Bytes> {
    const bikeKey = this.#bike.exportKey(bikePart(material), layout);
    return Promise.resolve(moveJoined(x25519Part(material).slice(), bikeKey));
  }

  release(material: Uint8Array): void {
    pairs.delete(material);
  }
}
