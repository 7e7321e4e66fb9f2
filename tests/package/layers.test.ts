// The layers of docs/internals/architecture.md. Biome holds those of the TypeScript.
import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import spawn from 'cross-spawn';
import { expect, test } from 'vitest';
import { readDoc } from '../support/docs.ts';
import { temporaryFolder } from '../support/folder.ts';
import { filesIn, ROOT } from '../support/package.ts';

/** What each part of native/ may include besides its own headers. */
const BELOW = {
  base: [],
  simd128: ['base'],
  core: ['base', 'simd128'],
  bike: ['base', 'simd128', 'core'],
  lab: ['base', 'simd128', 'core'],
  probes: ['base', 'simd128', 'core'],
};

const layerOf = (path: string) => path.split(/[/.]/)[0];

/** Paths start at native/, so one that starts anywhere else, or climbs, is wrong too. */
function wrongIncludes(file: string, text: string) {
  const allowed = [layerOf(file), ...BELOW[layerOf(file)]];
  return Array.from(text.matchAll(/^\s*#\s*include\s*"(.+)"/gm), ([, path]) => path)
    .filter((path) => path.includes('..') || !allowed.includes(layerOf(path)))
    .map((path) => `${file}: ${path}`);
}

test('C includes only its own layer and those below it', () => {
  const files = filesIn(join(ROOT, 'native'), /\.[ch]$/);
  expect(files).toContain('bike.c');
  expect(files.flatMap((file) => wrongIncludes(file, readDoc(`native/${file}`)))).toEqual([]);
});

test('an include of a higher layer is found', () => {
  const text = '#include "base/ct.h"\n#include "lab/lab.h"\n#include "base/../bike.h"';
  expect(wrongIncludes('core/a.c', text)).toEqual([
    'core/a.c: lab/lab.h',
    'core/a.c: base/../bike.h',
  ]);
});

const FORBIDDEN = {
  'bindings/runtime/a.ts': '../kem/kem.ts',
  'bindings/index.ts': './lab/index.ts',
  'bindings/kem/a.ts': '../hybrid/index.ts',
  'bindings/kem/b.ts': '../generated/lab.ts',
  'bindings/kem/c.ts': '@noble/hashes/sha3.js',
  'bindings/hybrid/a.ts': '../channel/index.ts',
  'bindings/channel/a.ts': '../lab/index.ts',
  'bindings/lab/ring/a.ts': '../../../cli/main.ts',
  'bindings/lab/ring/b.ts': 'node:fs',
  'cli/commands/a.ts': '../../bindings/lab/ring/ring.ts',
  'cli/b.ts': '../demo/seeds.ts',
  'demo/chapters/a.ts': '../../bindings/index.ts',
  'demo/b.ts': '../cli/main.ts',
  'demo/work/a.ts': '../ui/figure.tsx',
  'demo/work/b.ts': '../../bindings/index.ts',
  'bench/circle-a.ts': './circle-b.ts',
  'bench/circle-b.ts': './circle-a.ts',
};

const ALLOWED = {
  'bindings/kem/fine.ts': '../runtime/bytes.ts',
  'bindings/channel/fine.ts': '../hybrid/index.ts',
  'cli/fine.ts': 'bike-wasm/lab',
  'demo/work/fine.ts': '../../bench/timing.ts',
};

test('the linter refuses each kind of wrong import, and no right one', () => {
  const folder = temporaryFolder();
  const config = { ...JSON.parse(readDoc('biome.json')), vcs: undefined };
  writeFileSync(join(folder, 'biome.json'), JSON.stringify(config));
  for (const [file, source] of Object.entries({ ...FORBIDDEN, ...ALLOWED })) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), `import { a } from '${source}';\nexport const b = a;\n`);
  }
  const biome = join(ROOT, 'node_modules/.bin/biome');
  const { status, stdout } = spawn.sync(biome, ['lint', '--reporter=github'], { cwd: folder });
  const errors = `${stdout}`.matchAll(/^::error title=\S+(?:Imports|Cycles),file=([^,]+)/gm);
  const refused = new Set(
    Array.from(errors, ([, file]) => relative(realpathSync(folder), file).replaceAll('\\', '/')),
  );
  expect(refused).toEqual(new Set(Object.keys(FORBIDDEN)));
  expect(status).toBe(1);
});
