// The outside test vectors are kept apart from the repository: in the folder that BIKE_VECTORS
// names, or else in shared/vectors beside the checkout.
//
// A *.test.ts file never reads them. It rebuilds a case from its seed, and compares the fingerprint
// of its answer with that of the outside answer, which is committed. The *.extra.ts files do read
// them, for the cases that no seed gives, and run only where the folder is.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { digest, toHex } from './bytes.ts';

const folder =
  process.env.BIKE_VECTORS ?? fileURLToPath(new URL('../../../shared/vectors', import.meta.url));

/** Whether the extras run. With BIKE_REQUIRE_VECTORS they do, and fail without their files. */
export const RUN_EXTRAS = existsSync(folder) || Boolean(process.env.BIKE_REQUIRE_VECTORS);

/** A parsed file of the folder, such as 'v51-kat-L1'. Only for *.extra.ts files. */
export function readExtra(name: string) {
  const file = join(folder, `${name}.json`);
  if (!existsSync(file)) throw new Error(`${file} is absent. Set BIKE_VECTORS to its folder.`);
  return JSON.parse(readFileSync(file, 'utf8'));
}

/** 128 bits of the SHA-256 of a value's JSON. Bytes count as lower-case hex, as in the vectors. */
export function fingerprint(value: unknown) {
  // A Buffer has turned itself into an object by the time that the second argument is read.
  const json = JSON.stringify(value, function (this: Record<string, unknown>, key, item) {
    const original = this[key];
    return original instanceof Uint8Array ? toHex(original) : item;
  });
  return digest('sha256', json).slice(0, 32);
}

export const vectorName = (kind: string, { level, version }: { level: number; version: string }) =>
  `v${version.replace('.', '')}-${kind}-L${level}`;
