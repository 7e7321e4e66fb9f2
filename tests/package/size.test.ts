// What a user downloads, in bytes after gzip -9. docs/using/hosts.md states these limits.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { readBinary } from '../support/binaries.ts';
import { ROOT } from '../support/package.ts';
import { BACKENDS } from '../support/sets.ts';

/** Scripts for engines without SIMD, and for hybrid suites that the channel does not have. */
const UNFETCHED = /-scalar|nist-curves/;

/** A file and all that it may load but the scalar binary, from one of esbuild's lists of imports. */
function loadedWith(file: string, files) {
  const found = new Set([file]);
  for (const name of found) {
    for (const { path, kind } of files[name].imports) {
      if (kind !== 'dynamic-import' || !UNFETCHED.test(path)) found.add(path);
    }
  }
  return [...found];
}

/** The texts that an engine with SIMD loads for an entry point, in each way of serving it. */
function download(entry: string, way: string) {
  const file = `dist/js/${entry}.js`;
  const { metafile, outputFiles } = buildSync({
    absWorkingDir: ROOT,
    entryPoints: [file],
    outdir: 'out',
    format: 'esm',
    bundle: true,
    minify: true,
    splitting: way === 'split',
    metafile: true,
    write: false,
  });
  expect(Object.keys(metafile.inputs).filter((name) => !name.startsWith('dist/js/'))).toEqual([]);
  if (way === 'unbundled') {
    return loadedWith(file, metafile.inputs).map((name) => readFileSync(join(ROOT, name), 'utf8'));
  }
  return loadedWith(`out/${entry}.js`, metafile.outputs).map(
    (name) => outputFiles.find(({ path }) => path === join(ROOT, name)).text,
  );
}

test.for([
  ['index', 'unbundled', 36_000],
  ['index', 'split', 36_000],
  ['index', 'unsplit', 72_000],
  ['channel', 'unbundled', 68_000],
  ['channel', 'split', 56_000],
  ['channel', 'unsplit', 96_000],
] as const)('%s.js, %s, is at most %i bytes', async ([entry, way, limit], { annotate }) => {
  const texts = download(entry, way);
  const inlines = (backend: string) =>
    texts.some((text) => text.includes(readBinary(backend).toString('base64')));
  expect(BACKENDS.filter(inlines)).toEqual(way === 'unsplit' ? BACKENDS : ['simd128']);
  expect(texts.join(), 'an inline source map').not.toContain('sourceMappingURL=data:');

  const bytes = texts.reduce((sum, text) => sum + gzipSync(text, { level: 9 }).length, 0);
  await annotate(`${bytes} bytes`);
  expect(bytes).toBeLessThanOrEqual(limit);
});
