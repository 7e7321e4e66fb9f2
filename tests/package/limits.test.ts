// What the shipped binaries may hold and require of an engine.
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
