/** Calls to `crypto.subtle`, whose failures become errors that name their cause. */
import { BikeError } from './errors.ts';

function explain(algorithm: string, cause: unknown): string {
  if (globalThis.crypto?.subtle) return `Web Crypto's ${algorithm} is missing or failed (${cause})`;
  return globalThis.isSecureContext === false
    ? 'a page has crypto.subtle only if it is served over HTTPS or from localhost'
    : 'this environment has no crypto.subtle, as under jsdom: see Jest in docs/using/hosts.md';
}

/** Runs `use` at once. A `BikeError` of its own passes through. */
export async function webCrypto<T>(
  algorithm: string,
  use: (subtle: SubtleCrypto) => Promise<T>,
): Promise<T> {
  try {
    return await use(crypto.subtle);
  } catch (cause) {
    if (cause instanceof BikeError) throw cause;
    throw new BikeError('CRYPTO_UNAVAILABLE', explain(algorithm, cause), { cause });
  }
}
