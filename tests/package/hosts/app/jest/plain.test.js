// What needs no Web Crypto but its random bytes.
const { loadBike } = require('bike-wasm');
const { loadLab } = require('bike-wasm/lab');

test('the KEM runs on both binaries', async () => {
  const [alice, bob] = [await loadBike(), await loadBike({ backend: 'scalar' })];
  const { publicKey, secretKey } = alice.keygen();
  const { ciphertext, sharedSecret } = bob.encapsulate(publicKey);
  expect(alice.decapsulate(ciphertext, secretKey)).toEqual(sharedSecret);
});

test('the lab plans, simulates and runs an earlier scheme', async () => {
  const lab = await loadLab();
  expect(lab.inversionPlan({ r: 12323, method: 'itoh-tsujii' }).multiplications).toBe(16);
  // A code this short cannot correct 134 errors.
  const { points } = await lab.failureRates({ r: 1019, trials: 20, seed: 1, jobs: 2 });
  expect(points).toMatchObject([{ trials: 20, failures: 20 }]);

  const scheme = lab.scheme('BIKE3-L1');
  const { publicKey, secretKey } = scheme.keygen();
  const { ciphertext, sharedSecret } = scheme.encapsulate(publicKey);
  expect(scheme.decapsulate(ciphertext, secretKey)).toEqual(sharedSecret);
});
