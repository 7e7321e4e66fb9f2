// The tracer must keep flagging leaks that are there, or its silence would mean nothing.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import loadWabt from 'wabt';
import { instrument } from './instrument.ts';
import { Tracer } from './tracer.ts';

const wabt = await loadWabt();
const assemble = (text: string) => wabt.parseWat('fixture.wat', text).toBinary({}).buffer;
const instantiate = async (bytes) => (await WebAssembly.instantiate(bytes)).instance.exports;

const source = readFileSync(new URL('fixture.wat', import.meta.url), 'utf8');
const original = assemble(source);
const { bytes, sites } = instrument(original);
const traced = await instantiate(bytes);
const tracer = new Tracer(traced, sites);
const compare = (name: string, a: number, b: number) =>
  tracer.leaks({ a: () => traced[name](a), b: () => traced[name](b) });

test.each([
  ['leak_if', 'flow', 'branch'],
  ['leak_br_if', 'flow', 'branch'],
  ['leak_br_table', 'flow', 'branch'],
  ['leak_load', 'flow', 'load'],
  ['leak_store', 'flow', 'store'],
  ['leak_dividend', 'flow', 'div'],
  ['leak_divisor', 'flow', 'div', 2],
  ['leak_copy', 'flow', 'bulk', 3],
  ['leak_fill', 'flow', 'bulk', 2],
  ['leak_simd_load', 'flow', 'load'],
  ['leak_simd_load_lane', 'flow', 'load'],
  ['leak_simd_store', 'flow', 'store'],
  ['leak_indirect', 'flow', 'call_indirect'],
  ['leak_select', 'select', 'select'],
  ['leak_simd_select', 'select', 'select'],
])('flags %s', (name, channel, kind, event = 1) => {
  expect(compare(name, 2, 7)).toMatchObject([{ run: 'b', channel, kind, name, event }]);
});

test('finds one differing event among 200,000', () => {
  expect(compare('deep', 2, 7)).toMatchObject([{ kind: 'load', name: 'needle', event: 155555 }]);
});

test.each(['clean_mask', 'clean_condition', 'clean_data', 'clean_simd'])('passes %s', (name) => {
  for (const secret of [1, 2, 77, 255, -1]) expect(compare(name, 0, secret)).toEqual([]);
});

test('changes no result and no memory', async () => {
  const [plain, fresh] = [await instantiate(original), await instantiate(bytes)];
  for (const name of Object.keys(plain).filter((name) => name !== 'memory')) {
    expect(fresh[name](13), name).toBe(plain[name](13));
  }
  expect(Buffer.from(fresh.memory.buffer).equals(Buffer.from(plain.memory.buffer))).toBe(true);
});

test('cannot pass vacuously', () => {
  let address = 0;
  const [idle, drifting] = [() => {}, () => traced.leak_load(address++)];
  expect(() => tracer.leaks({ drifting })).toThrow('nothing to compare');
  expect(() => tracer.leaks({ idle, drifting })).toThrow('nothing was traced');
  expect(() => tracer.leaks({ drifting, idle })).toThrow('not repeatable');
});

test('refuses what it cannot vouch for', () => {
  const withFloat = source.replace('(local.get $i))\n\n', '(i32.trunc_f32_u (f32.const 1)))\n\n');
  expect(() => instrument(assemble(withFloat))).toThrow('the instruction at byte');
  expect(() => instrument(original.subarray(0, 99))).toThrow('truncated');
  expect(() => instrument(bytes)).toThrow('already instrumented');
  expect(() => instrument(new Uint8Array(8))).toThrow('not WebAssembly');
});
