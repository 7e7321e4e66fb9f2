/** Gathers the parts of a suite. Code that only some suites need is fetched only for them. */
import { type Level, type LoadOptions, loadRawKem, type RawKem } from '../kem/raw-kem.ts';
import { BikeError } from '../runtime/errors.ts';
import { checkChoice } from '../runtime/options.ts';
import { webCrypto } from '../runtime/web-crypto.ts';
import { diffieHellmanPart } from './diffie-hellman.ts';
import type { Part } from './part.ts';
import { HybridScheme } from './scheme.ts';
import { ROWS, type Suite, type SuiteRow } from './suites.ts';
import { X25519 } from './x25519.ts';

const scriptFailed = (name: string) => (cause: unknown) => {
  const message = `the script that holds ${name} could not be loaded (${cause})`;
  throw new BikeError('CRYPTO_UNAVAILABLE', message, { cause });
};

async function loadMlKem(level: Level): Promise<Part> {
  return (await import('./ml-kem.ts').catch(scriptFailed('ML-KEM'))).mlKemPart(level);
}

async function loadCurve(name: SuiteRow['curve']): Promise<Part> {
  const curve =
    name === 'X25519'
      ? X25519
      : (await import('./nist-curves.ts').catch(scriptFailed(name))).NIST_CURVES[name];
  await webCrypto(name, curve.importBasePoint); // Fails now, rather than within a handshake.
  return diffieHellmanPart(curve);
}

export async function loadScheme(
  suite: Suite,
  options: LoadOptions,
): Promise<[RawKem, HybridScheme]> {
  const row = ROWS[suite];
  for (const [name, only] of Object.entries(row.fixed ?? {})) {
    const given = options[name as keyof LoadOptions];
    if (given !== undefined) checkChoice(`${name} of ${suite}`, given, [only]);
  }
  const [bike, curve, mlKem] = await Promise.all([
    loadRawKem('loadHybrid', { ...options, ...row.fixed }),
    loadCurve(row.curve),
    row.order.includes('mlKem') ? loadMlKem(options.level ?? 1) : undefined,
  ]);
  return [bike, new HybridScheme(suite, bike, curve, mlKem)];
}
