/** The other key exchanges that a page could use. Only a run of the suite loads this file. */
import { ml_kem512, ml_kem768, ml_kem1024 } from '@noble/post-quantum/ml-kem.js';
import {
  createHQC128,
  createHQC192,
  createHQC256,
  createMLKEM512,
  createMLKEM768,
  createMLKEM1024,
} from '@oqs/liboqs-js/kem';
import type { Level } from 'bike-wasm';
import { exchanges, type Sampler, sampleExchanges, type TimedKem } from '../timing.ts';
import type { Contestant } from './contestants.ts';

const HQC = { 1: createHQC128, 3: createHQC192, 5: createHQC256 };
const ML_KEM = { 1: createMLKEM512, 3: createMLKEM768, 5: createMLKEM1024 };
const NOBLE = { 1: ml_kem512, 3: ml_kem768, 5: ml_kem1024 };

async function liboqs(create: (typeof HQC | typeof ML_KEM)[Level]): Promise<Sampler> {
  const rival = await create();
  const kem = {
    keygen: rival.generateKeyPair.bind(rival),
    encapsulate: rival.encapsulate.bind(rival),
    decapsulate: rival.decapsulate.bind(rival),
  };
  return exchanges(sampleExchanges(kem));
}

export function nobleKem(level: Level): TimedKem<Uint8Array> {
  const rival = NOBLE[level];
  const encapsulate = (publicKey: Uint8Array) => {
    const { cipherText, sharedSecret } = rival.encapsulate(publicKey);
    return { ciphertext: cipherText, sharedSecret };
  };
  return { ...rival, encapsulate };
}

/** Diffie-Hellman as a KEM, on bytes like the others: the ciphertext is the sender's public key. */
export const x25519: TimedKem<CryptoKey> = {
  async keygen() {
    // WebKitGTK fails one draw in 256: see `drawPair` in bindings/hybrid/diffie-hellman.ts.
    const draw = () => crypto.subtle.generateKey('X25519', false, ['deriveBits']);
    const pair = (await draw().catch(draw).catch(draw).catch(draw)) as CryptoKeyPair;
    const publicKey = new Uint8Array(await crypto.subtle.exportKey('raw', pair.publicKey));
    return { publicKey, secretKey: pair.privateKey };
  },
  async encapsulate(publicKey) {
    const own = await x25519.keygen();
    const sharedSecret = await x25519.decapsulate(publicKey, own.secretKey);
    return { ciphertext: own.publicKey, sharedSecret };
  },
  async decapsulate(ciphertext, secretKey) {
    const point = await crypto.subtle.importKey('raw', ciphertext.slice(), 'X25519', true, []);
    const algorithm = { name: 'X25519', public: point };
    return new Uint8Array(await crypto.subtle.deriveBits(algorithm, secretKey, 256));
  },
};

export function rivals(level: Level): Contestant[] {
  const loaders: Record<string, Contestant['load']> = {
    'HQC, liboqs-js': () => liboqs(HQC[level]),
    'ML-KEM, liboqs-js': () => liboqs(ML_KEM[level]),
    'ML-KEM, noble': async () => exchanges(sampleExchanges(nobleKem(level))),
  };
  if (level === 1) {
    loaders['X25519, Web Crypto'] = async () => {
      await x25519.keygen();
      return exchanges(sampleExchanges(x25519));
    };
  }
  return Object.entries(loaders).map(([subject, load]) => ({
    group: 'rivals',
    subject,
    level,
    load,
  }));
}
