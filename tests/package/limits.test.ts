// What the shipped files may weigh, hold and require of an engine.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import loadWabt from 'wabt';
import { readBinary } from '../support/binaries.ts';
import { BACKENDS } from '../support/sets.ts';

const wabt = await loadWabt();

const FEATURES = {
  scalar: ['bulk_memory', 'sign_extension'],
  simd128: ['bulk_memory', 'sign_extension', 'simd'],
};

function parse(bytes: Uint8Array, allowed: string[]) {
  const features = Object.fromEntries(
    Object.keys(wabt.FEATURES).map((feature) => [feature, allowed.includes(feature)]),
  );
  const module = wabt.readWasm(bytes, { check: true, ...features });
  return module.toText({});
}

describe.each(BACKENDS)('the %s binary', (backend) => {
  const bytes = readBinary(backend);

  test('needs only the features on its list', () => {
    expect(() => parse(bytes, FEATURES[backend])).not.toThrow();
    expect(() => parse(bytes, FEATURES[backend].slice(1))).toThrow();
    expect(parse(bytes, FEATURES[backend]).includes('v128')).toBe(backend === 'simd128');
  });

  test('has no floating point, whose timing depends on its operands', () => {
    expect(parse(bytes, FEATURES[backend]).match(/^\s+\S*f(32|64)\S*/gm)).toBeNull();
  });

  test('imports nothing, and has at most 1 MiB of memory, which cannot grow', async () => {
    const { module, instance } = await WebAssembly.instantiate(bytes);
    expect(WebAssembly.Module.imports(module)).toEqual([]);
    expect(instance.exports.memory.buffer.byteLength).toBeLessThanOrEqual(2 ** 20);
    expect(() => instance.exports.memory.grow(1)).toThrow(RangeError);
  });
});

/** The text of a built file and of all that it imports statically, by name. */
function staticImports(name: string, found = new Map<string, string>()) {
  expect(name, 'an import of another package').toMatch(/^\.\//);
  const text = readFileSync(new URL(`../../dist/js/${name}`, import.meta.url), 'utf8');
  found.set(name, text);
  for (const [, next] of text.matchAll(/^(?:import|(?:import|export) .* from) "(.+)";$/gm)) {
    if (!found.has(next)) staticImports(next, found);
  }
  return found;
}

test('the main entry stands alone, and with its SIMD binary is at most 32 kB gzipped', () => {
  const files = [...staticImports('./index.js').values()];
  const inlines = (backend: string) =>
    files.some((text) => text.includes(readBinary(backend).toString('base64')));
  expect(BACKENDS.filter(inlines)).toEqual(['simd128']);
  const gzipped = files.reduce((sum, text) => sum + gzipSync(text, { level: 9 }).length, 0);
  expect(gzipped).toBeLessThanOrEqual(32_000);
});
