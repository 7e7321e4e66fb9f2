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
import { generatePair, importPoint, multiply } from '../../bindings/hybrid/x25519.ts';
import { type AsyncKem, timeAsyncExchanges, timeExchanges } from '../timing.ts';
import { type Contestant, type Sampler, withExchange } from './contestants.ts';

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
  return (calls) => withExchange(timeExchanges(kem, calls));
}

async function noble(rival: (typeof NOBLE)[Level]): Promise<Sampler> {
  const encapsulate = (publicKey: Uint8Array) => {
    const { cipherText, sharedSecret } = rival.encapsulate(publicKey);
    return { ciphertext: cipherText, sharedSecret };
  };
  return (calls) => withExchange(timeExchanges({ ...rival, encapsulate }, calls));
}

/** Diffie-Hellman as a KEM, on bytes like the others: the ciphertext is the sender's public key. */
const x25519: AsyncKem<CryptoKey> = {
  async keygen() {
    const { point, privateKey } = await generatePair(false);
    return { publicKey: point, secretKey: privateKey };
  },
  async encapsulate(publicKey) {
    const own = await x25519.keygen();
    const sharedSecret = await x25519.decapsulate(publicKey, own.secretKey);
    return { ciphertext: own.publicKey, sharedSecret };
  },
  async decapsulate(ciphertext, secretKey) {
    return multiply(secretKey, await importPoint(ciphertext.slice()));
  },
};

export function rivals(level: Level): Contestant[] {
  const loaders: Record<string, Contestant['load']> = {
    'HQC, liboqs-js': () => liboqs(HQC[level]),
    'ML-KEM, liboqs-js': () => liboqs(ML_KEM[level]),
    'ML-KEM, noble': () => noble(NOBLE[level]),
  };
  if (level === 1) {
    loaders['X25519, Web Crypto'] = async () => {
      await x25519.keygen();
      return async (calls) => withExchange(await timeAsyncExchanges(x25519, calls));
    };
  }
  return Object.entries(loaders).map(([subject, load]) => ({
    group: 'rivals',
    subject,
    level,
    load,
  }));
}
