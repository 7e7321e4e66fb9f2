// Run in a fresh process: the milliseconds of each step up to a first level-1 exchange, as JSON.
const steps = {};
let last = performance.now();
function mark(step) {
  const now = performance.now();
  steps[step] = now - last;
  last = now;
}

const { loadBike } = await import('bike-wasm');
mark('import');
const kem = await loadBike(JSON.parse(process.argv[2] ?? '{}'));
mark('load');
const { publicKey, secretKey } = kem.keygen();
mark('keygen');
const { ciphertext } = kem.encapsulate(publicKey);
mark('encapsulate');
kem.decapsulate(ciphertext, secretKey);
mark('decapsulate');

console.log(JSON.stringify(steps));
