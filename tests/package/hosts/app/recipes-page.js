// What recipes.host.ts does with the recipes, in a page. Bytes leave it as arrays.
import { loadHybrid } from 'bike-wasm/hybrid';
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

  async agreeWithWorker(spoil) {
    let sent;
    const received = await agreeInWorker(async (publicKey) => {
      sent = await (await loadHybrid({ level: 5 })).encapsulate(publicKey);
      return sent.ciphertext.subarray(spoil ? 1 : 0);
    });
    return [[...received], [...sent.sharedSecret]];
  },
};
