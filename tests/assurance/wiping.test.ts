// Nothing that depends on a secret stays in linear memory. Comparing the whole memory also finds
// derived values, which a search for known bytes would miss.
import { describe, expect, test } from 'vitest';
import { loadKemWasm } from '../../bindings/generated/kem.ts';
import { loadExposed, readBinary } from '../support/binaries.ts';
import { digest, seedFor, withBitFlipped } from '../support/bytes.ts';
import { BACKENDS, BUILDS } from '../support/sets.ts';

describe.each(BUILDS)('$version level $level on $backend', (build) => {
  /** The hash of all memory after each call, in an instance of its own. */
  async function memoryAfterEachCall(label: string) {
    const { exports, load } = await loadExposed(readBinary(build.backend));
    const kem = await load(build);
    const hashes = {};
    function step(name: string, call) {
      const result = call();
      hashes[name] = digest('sha256', new Uint8Array(exports.memory.buffer));
      return result;
    }

    const seeds = Array.from({ length: 32 }, (_, i) => seedFor(`${label} ${i}`, 64));
    const [m, options] = [seedFor(label, 32), { seed: seeds[0], reusable: true }];
    const { publicKey, secretKey } = step('keygen', () => kem.keygen(options));
    const { ciphertext } = step('encapsulate', () => kem.encapsulateForTesting(publicKey, m));
    step('decapsulate', () => kem.decapsulate(ciphertext, secretKey));
    step('forged', () => kem.decapsulate(withBitFlipped(ciphertext, 0), secretKey));
    const stored = step('export', () => secretKey.export());
    step('import', () => kem.importSecretKey(stored));
    step('batch', () => kem.keygenBatch(32, { seeds }));

    const padded = (bytes: Uint8Array) => withBitFlipped(bytes, 8 * publicKey.length - 1);
    const refused = (name: string, call) => step(name, () => expect(call).toThrow());
    refused('bad public key', () => kem.encapsulateForTesting(padded(publicKey), m));
    refused('bad ciphertext', () => kem.decapsulate(padded(ciphertext), secretKey));
    refused('bad secret key', () => kem.importSecretKey(withBitFlipped(stored, 0)));
    return hashes;
  }

  test('memory is the same after runs with different secrets', async () => {
    expect(await memoryAfterEachCall('one')).toEqual(await memoryAfterEachCall('other'));
  });
});

// There are no guard pages. The stack comes first, so that an overflow traps; it must never be near.
test.each(BACKENDS)('%s leaves half its stack unused at level 5', async (backend) => {
  const { exports } = await loadExposed(readBinary(backend));
  const stack = new Uint8Array(exports.memory.buffer, 0, exports.emscripten_stack_get_current());
  expect(stack.length).toBeLessThan(exports.abi_reserve(0) + 1);

  // Called bare, without the wipe that would hide the marks.
  const room = () => exports.abi_reserve(32 * 1024);
  const [publicKey, key, ciphertext, stored, secret] = Array.from({ length: 5 }, room);
  stack.fill(0xa5);
  for (const version of [51, 52]) {
    expect([
      exports.bike_keygen(5, version, 1, publicKey, key, secret),
      exports.bike_encapsulate(5, version, ciphertext, stored, publicKey, secret),
      exports.bike_decapsulate(5, version, secret, ciphertext, key),
      exports.bike_export_key(5, version - 50, stored, key),
      exports.bike_import_key(5, version - 50, key, stored),
    ]).toEqual([0, 0, 0, 0, 0]);
  }
  expect(stack.findIndex((byte) => byte !== 0xa5)).toBeGreaterThan(stack.length / 2);
});

test('the wipe clears arguments and resets the stack, even after a trap', async () => {
  const wasm = await loadKemWasm();
  const top = wasm.exports.emscripten_stack_get_current();
  const slot = wasm.reserve(Uint16Array, 3).write([1, 2, 3], 'input');
  wasm.exports._emscripten_stack_restore(top - 64);
  expect(() => wasm.reserve(Uint8Array, 2 ** 21)).toThrow(WebAssembly.RuntimeError);
  wasm.wipe();
  expect(slot.read()).toEqual(new Uint16Array(3));
  expect(wasm.exports.emscripten_stack_get_current()).toBe(top);
});
