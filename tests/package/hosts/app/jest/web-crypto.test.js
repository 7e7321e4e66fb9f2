const { initiate, respond } = require('bike-wasm/channel');

test('a channel carries a message', async () => {
  const { hello, finish } = await initiate();
  const { reply, channel } = await respond(hello);
  const client = await finish(reply);
  expect([...(await channel.open(await client.seal(Uint8Array.of(1, 2))))]).toEqual([1, 2]);
});
