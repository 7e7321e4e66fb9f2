// What recipes.host.ts does with the recipes, in a page. Bytes leave it as arrays.
import { loadBike } from 'bike-wasm';
import { loadHybrid, SUITES } from 'bike-wasm/hybrid';
import { ask } from './recipes/client.js';
import { makeKey, takeKey } from './recipes/key-store.js';
import { agreeInWorker } from './recipes/off-thread.js';

const kem = await loadHybrid();

/** The secret, or null for a key that has been taken. */
async function receive([name, ciphertext]) {
  const secretKey = await takeKey(name);
  return secretKey ? [...(await kem.decapsulate(Uint8Array.from(ciphertext), secretKey))] : null;
}

const tabs = new BroadcastChannel('race');
const fromOtherTab = () =>
  new Promise((resolve) => tabs.addEventListener('message', resolve, { once: true }));

window.recipes = {
  ask,
  receive,

  async storeKeyAndSend(name) {
    const { ciphertext, sharedSecret } = await kem.encapsulate(await makeKey(name));
    return { message: [name, [...ciphertext]], secret: [...sharedSecret] };
  },

  async waitForRace() {
    const { data } = await fromOtherTab();
    tabs.postMessage(await Promise.all(data.map(receive)));
  },

  /** Both tabs go for every key at once, from opposite ends of the list. */
  async race(messages) {
    const theirs = fromOtherTab();
    tabs.postMessage(messages);
    const ours = await Promise.all(messages.toReversed().map(receive));
    return [ours.reverse(), (await theirs).data];
  },

  /** The names of the errors that each way to clone throws, for each kind of key. */
  async cloneKeys() {
    const keys = [(await loadBike()).keygen(), await kem.keygen()].map((pair) => pair.secretKey);
    const opening = indexedDB.open(crypto.randomUUID());
    await new Promise((resolve) => {
      opening.onupgradeneeded = () => opening.result.createObjectStore('keys');
      opening.onsuccess = resolve;
    });
    const store = opening.result.transaction('keys', 'readwrite').objectStore('keys');
    const ways = [structuredClone, (key) => postMessage(key), (key) => store.put(key, 1)];
    const tries = keys.flatMap((key) => ways.map(async (clone) => clone(key)));
    return (await Promise.allSettled(tries)).map(({ reason }) => reason?.name);
  },

  async trySuites() {
    const outcomes = {};
    for (const suite of SUITES) {
      const kem = await loadHybrid({ suite });
      const { publicKey, secretKey } = await kem.keygen();
      const imported = await kem.importSecretKey(await secretKey.export());
      const { ciphertext, sharedSecret } = await kem.encapsulate(imported.publicKey);
      outcomes[suite] = [`${await kem.decapsulate(ciphertext, imported)}` === `${sharedSecret}`];
      if (suite.startsWith('p')) {
        publicKey[10] ^= 1;
        outcomes[suite].push(await kem.encapsulate(publicKey).catch(({ code }) => code));
      }
    }
    return outcomes;
  },

  async agreeWithWorker(spoil) {
    let sent;
    const received = await agreeInWorker(async (publicKey) => {
      sent = await (await loadHybrid({ level: 5 })).encapsulate(publicKey);
      return sent.ciphertext.subarray(spoil ? 1 : 0);
    });
    return [[...received], [...sent.sharedSecret]];
  },
};
