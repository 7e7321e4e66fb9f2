// A hash of all that decides bindings/generated. Usage: node scripts/stamp.js write|check
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const stampFile = join(root, 'bindings/generated/sources.sha256');

function sourceHash() {
  const sources = ['native', 'bindings/bindgen'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true })
      .filter((file) => /\.(c|h|ts)$/.test(file))
      .map((file) => `${folder}/${file.replaceAll('\\', '/')}`),
  );
  const hash = createHash('sha256');
  for (const file of ['wasm-build.sh', ...sources.sort()]) {
    hash.update(`${file}\0${readFileSync(join(root, file), 'utf8')}\0`);
  }
  return `${hash.digest('hex')}\n`;
}

export const stampIsCurrent = () =>
  existsSync(stampFile) && readFileSync(stampFile, 'utf8') === sourceHash();

if (process.argv[2] === 'write') writeFileSync(stampFile, sourceHash());
if (process.argv[2] === 'check' && !stampIsCurrent()) {
  console.error('bindings/generated is stale: run ./wasm-build.sh and commit the result.');
  process.exit(1);
}
