/** The hybrids and the channel, each beside what it is made of, so that its overhead shows. */
import { loadBike } from 'bike-wasm';
import { type ChannelSuite, initiate, respond } from 'bike-wasm/channel';
import { loadHybrid } from 'bike-wasm/hybrid';
import { type Sampler, sampleInStep, type TimedKem, timeBatch, timeCalls } from '../timing.ts';

async function handshake(suite: ChannelSuite) {
  const { hello, finish } = await initiate({ suite });
  const { reply, channel } = await respond(hello, { suite });
  return { client: await finish(reply), server: channel };
}

/** One exchange after another, as a handshake runs them. */
const timeExchange = <Key>(kem: TimedKem<Key>) =>
  timeBatch(async () => {
    const { publicKey, secretKey } = await kem.keygen();
    await kem.decapsulate((await kem.encapsulate(publicKey)).ciphertext, secretKey);
  });

async function agreement(suite: ChannelSuite): Promise<Sampler> {
  const { nobleKem, x25519 } = await import('./rivals.ts');
  const parts: TimedKem<unknown>[] = [await loadBike(), x25519];
  if (suite === 'x25519-mlkem') parts.push(nobleKem(3)); // ML-KEM-768
  const hybrid = await loadHybrid({ suite });
  return async () => {
    let alone = 0;
    for (const part of parts) alone += await timeExchange(part);
    return {
      'parts alone': alone,
      'hybrid exchange': await timeExchange(hybrid),
      handshake: await timeBatch(() => handshake(suite)),
    };
  };
}

async function messages(length: number): Promise<Sampler> {
  const { client, server } = await handshake('x25519');
  const message = new Uint8Array(length).fill(1);
  const key = await crypto.subtle.generateKey({ name: 'AES-GCM', length: 256 }, false, ['encrypt']);
  const gcm = { name: 'AES-GCM', iv: new Uint8Array(12) };
  return sampleInStep(async (count) => {
    const [, bare] = await timeCalls(() => crypto.subtle.encrypt(gcm, key, message), count);
    const [sealed, seal] = await timeCalls(() => client.seal(message), count);
    const [, open] = await timeCalls((i) => server.open(sealed[i] as Uint8Array), count);
    return { 'bare AES-GCM': bare, seal, open };
  });
}

/** By subject. All are at level 1, where BIKE hides the least overhead. */
export const CHANNEL_LOADERS = {
  'Channel, x25519': () => agreement('x25519'),
  'Channel, x25519-mlkem': () => agreement('x25519-mlkem'),
  'Channel, 1 MiB': () => messages(2 ** 20),
  'Channel, 100 bytes': () => messages(100),
};
