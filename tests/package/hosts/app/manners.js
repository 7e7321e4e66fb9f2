// For Node, Bun and Deno: what importing does without WebAssembly, and what use leaves behind.
import process from 'node:process';

const surroundings = () => [
  ...Reflect.ownKeys(globalThis).map(String).sort(),
  ...process.eventNames().map((name) => `${process.listenerCount(name)} on ${String(name)}`),
];

const before = surroundings();
const { WebAssembly } = globalThis;
delete globalThis.WebAssembly;
const { loadBike } = await import('bike-wasm');
const { loadHybrid } = await import('bike-wasm/hybrid');
const { initiate } = await import('bike-wasm/channel');
const { loadLab } = await import('bike-wasm/lab');
const loadAll = () =>
  Promise.all(
    [loadBike, loadHybrid, initiate, loadLab].map((load) =>
      load().then(
        () => 'loaded',
        ({ code }) => code,
      ),
    ),
  );

const without = await loadAll();
globalThis.WebAssembly = WebAssembly;
const retried = await loadAll();
for (const kem of [await loadBike(), await loadHybrid()]) {
  await kem.encapsulate((await kem.keygen()).publicKey);
}
const added = surroundings().filter((entry) => !before.includes(entry));
console.log(JSON.stringify({ without, retried, added }));
