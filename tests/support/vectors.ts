// Test vectors are large and are kept outside the repository: in the folder that BIKE_VECTORS
// names, or else in shared/vectors beside the checkout. Tests that need them skip without them.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { TestContext } from 'vitest';

const folder =
  process.env.BIKE_VECTORS ?? fileURLToPath(new URL('../../../shared/vectors', import.meta.url));

/** The parsed file, such as 'v51-kat-L1'. If it is absent, skips the test and says why. */
export function readVectors({ skip }: Pick<TestContext, 'skip'>, name: string) {
  const file = join(folder, `${name}.json`);
  if (!existsSync(file)) skip(`${name}.json is absent; set BIKE_VECTORS to the vectors' folder`);
  return JSON.parse(readFileSync(file, 'utf8'));
}

export const vectorName = (kind: string, { level, version }: { level: number; version: string }) =>
  `v${version.replace('.', '')}-${kind}-L${level}`;

/** Vitest's global set-up. Its default reporter does not show why a test was skipped. */
export function setup() {
  if (!existsSync(folder))
    console.warn(`No vectors in ${folder}: the tests that read them will skip.`);
}
