// Under jsdom with no set-up, HTTPS would not help.
test.each([
  ['hybrid', 'loadHybrid'],
  ['channel', 'initiate'],
])('the %s names jsdom as the cause', async (entry, name) => {
  const error = await require(`bike-wasm/${entry}`)
    [name]()
    .catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'BikeError', code: 'CRYPTO_UNAVAILABLE' });
  expect(error.message).toMatch(/crypto\.subtle.*jsdom/);
  expect(error.message).not.toContain('HTTPS');
});
