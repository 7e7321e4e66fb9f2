// A client of the edge recipe, inside workerd.
import { loadHybrid } from 'bike-wasm/hybrid';
import { openChannel } from './recipes/channel.js';
import edge from './recipes/edge.js';

const post = (body) => edge.fetch(new Request('http://localhost/', { method: 'POST', body }));

export default {
  async test() {
    const kem = await loadHybrid();
    const { publicKey, secretKey } = await kem.keygen();
    const reply = new Uint8Array(await (await post(publicKey)).arrayBuffer());
    const secret = await kem.decapsulate(reply.subarray(0, kem.sizes.ciphertext), secretKey);
    const channel = await openChannel(secret, 'client', 'server');
    const greeting = await channel.open(reply.subarray(kem.sizes.ciphertext));
    const refusal = await post('not a key');
    console.log(JSON.stringify([greeting, refusal.status, await refusal.text()]));
  },
};
