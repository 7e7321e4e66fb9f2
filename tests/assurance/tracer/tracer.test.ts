// The tracer must keep flagging leaks that are there, or its silence would mean nothing.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import loadWabt from 'wabt';
import { instrument } from './instrument.ts';
import { Tracer } from './tracer.ts';

const wabt = await loadWabt();
const assemble = (text: string) =>
  wabt.parseWat('fixture.wat', text, { relaxed_simd: true }).toBinary({}).buffer;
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
  ['leak_clz', 'flow', 'zeros'],
  ['leak_ctz', 'flow', 'zeros'],
  ['leak_clz64', 'flow', 'zeros'],
  ['leak_ctz64', 'flow', 'zeros'],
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

const VECTOR = '(v128.const i64x2 1 2)';

test.each([
  ['0x43', '(f32.const 1)'],
  ['0x40', '(memory.grow (i32.const 1))'],
  ['0xfd 0x1f', `(f32x4.extract_lane 0 ${VECTOR})`],
  ['0xfd 0xe7', `(f32x4.div ${VECTOR} ${VECTOR})`],
  ['0xfd 0xf8', `(i32x4.trunc_sat_f32x4_s ${VECTOR})`],
  ['0xfd 0xd5', `(i64x2.mul ${VECTOR} ${VECTOR})`],
  ['0xfd 0x100', `(i8x16.relaxed_swizzle ${VECTOR} ${VECTOR})`],
])('refuses the opcode %s, which is not on the reviewed list', (opcode, expression) => {
  const text = source.replace('(loop $next', `(drop ${expression}) (loop $next`);
  expect(() => instrument(assemble(text))).toThrow(`the opcode ${opcode} at byte`);
});

test('refuses a module that it cannot read', () => {
  expect(() => instrument(original.subarray(0, 99))).toThrow('truncated');
  expect(() => instrument(bytes)).toThrow('already instrumented');
  expect(() => instrument(new Uint8Array(8))).toThrow('not WebAssembly');
});
