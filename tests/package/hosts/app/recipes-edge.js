// A client of the edge recipe, inside workerd.
import { initiate } from 'bike-wasm/channel';
import edge from './recipes/edge.js';

const post = (body) => edge.fetch(new Request('http://localhost/', { method: 'POST', body }));

export default {
  async test() {
    const { hello, finish } = await initiate();
    const form = await (await post(hello)).formData();
    const channel = await finish(await form.get('reply').arrayBuffer());
    const opened = await channel.open(await form.get('greeting').arrayBuffer());
    const greeting = new TextDecoder().decode(opened);
    const refusal = await post('not a hello');
    console.log(JSON.stringify([greeting, refusal.status, await refusal.text()]));
  },
};
