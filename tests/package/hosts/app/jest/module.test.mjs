import { loadBike } from 'bike-wasm';

test('the scalar binary loads on demand', async () => {
  expect((await loadBike({ backend: 'scalar' })).backend).toBe('scalar');
});
