/** The first exchange of a page or worker. Nothing here may load the package before it is timed. */
import type { LoadOptions } from 'bike-wasm';
import type { Sample } from '../timing.ts';

/** Microseconds for each step. `import` includes the fetch, and is not part of `load + exchange`. */
export async function timeFirstExchange(
  options: LoadOptions,
  importPackage = () => import('bike-wasm'),
): Promise<Sample> {
  const steps: Sample = {};
  async function timed<T>(step: string, run: () => T): Promise<Awaited<T>> {
    const start = performance.now();
    const result = await run();
    steps[step] = 1000 * (performance.now() - start);
    return result;
  }

  const { loadBike } = await timed('import', importPackage);
  await timed('load + exchange', async () => {
    const kem = await timed('load', () => loadBike(options));
    const { publicKey, secretKey } = await timed('keygen', () => kem.keygen());
    const { ciphertext } = await timed('encapsulate', () => kem.encapsulate(publicKey));
    await timed('decapsulate', () => kem.decapsulate(ciphertext, secretKey));
  });
  return { ...steps, total: (steps.import ?? 0) + (steps['load + exchange'] ?? 0) };
}
