import { initiate, respond } from '../../bindings/channel/index.ts';
import { seedFor } from '../support/bytes.ts';

export const psk = seedFor('psk', 32);

export const text = (value: string) => new TextEncoder().encode(value);

export async function connect(options = {}, responderOptions = options) {
  const { hello, finish } = await initiate(options);
  const { reply, channel: server } = await respond(hello, responderOptions);
  return { client: await finish(reply), server };
}
