// The reviewed instructions, and the operands that each reveals to an observer of timing or of the
// cache. Any other is refused. Before adding one that secrets may reach, see that every engine
// compiles it without a branch or a table: native/engines.check.ts does that in its long form.
import { I32, I64, type Reader, unsupported, V128 } from './binary.ts';

export interface Probe {
  kind: 'branch' | 'select' | 'call_indirect' | 'load' | 'store' | 'div' | 'zeros' | 'bulk';
  /** The types on top of the stack. */
  operands: number[];
  /** The positions among them to record. */
  traced: number[];
  /** Only whether it is zero shows. */
  isCondition?: boolean;
}

const probe = (kind: Probe['kind'], operands = [I32], traced = [0]): Probe => ({
  kind,
  operands,
  traced,
});
const BRANCH = { ...probe('branch'), isCondition: true };
const SELECT = { ...probe('select'), isCondition: true };
const LOAD = probe('load');
const store = (value: number) => probe('store', [I32, value]);
const bulk = (traced: number[]) => probe('bulk', [I32, I32, I32], traced);

/** An alignment and a constant offset, which cannot leak. */
const MEMARG = ['number', 'number'];

type Row = [first: number, last: number, immediates: (string | number)[], probe?: Probe];

// An immediate is a LEB128 'number', a 'vector' of them, or a count of raw bytes. Floating
// point is left out on purpose: its timing depends on operands in ways that no probe records.
const PLAIN: Row[] = [
  [0x00, 0x01, []], // unreachable, nop
  [0x02, 0x03, ['number']], // block, loop
  [0x04, 0x04, ['number'], BRANCH], // if
  [0x05, 0x05, []], // else
  [0x0b, 0x0b, []], // end
  [0x0c, 0x0c, ['number']], // br
  [0x0d, 0x0d, ['number'], BRANCH], // br_if
  [0x0e, 0x0e, ['vector', 'number'], probe('branch')], // br_table
  [0x0f, 0x0f, []], // return
  [0x10, 0x10, ['number']], // call
  [0x11, 0x11, ['number', 'number'], probe('call_indirect')],
  [0x1a, 0x1a, []], // drop
  [0x1b, 0x1b, [], SELECT],
  [0x1c, 0x1c, ['vector'], SELECT],
  [0x20, 0x24, ['number']], // locals and globals
  [0x28, 0x29, MEMARG, LOAD],
  [0x2c, 0x35, MEMARG, LOAD],
  [0x36, 0x36, MEMARG, store(I32)],
  [0x37, 0x37, MEMARG, store(I64)],
  [0x3a, 0x3b, MEMARG, store(I32)],
  [0x3c, 0x3e, MEMARG, store(I64)],
  [0x41, 0x42, ['number']], // constants
  [0x45, 0x5a, []], // comparisons
  // V8 branches on the operand of clz and ctz where the CPU lacks LZCNT and BMI, and
  // JavaScriptCore on that of ctz.
  [0x67, 0x68, [], probe('zeros')],
  [0x69, 0x6c, []], // i32 popcnt, add, sub, mul
  [0x6d, 0x70, [], probe('div', [I32, I32], [0, 1])],
  [0x71, 0x78, []], // i32 logic, shifts and rotations
  [0x79, 0x7a, [], probe('zeros', [I64])],
  [0x7b, 0x7e, []], // i64 popcnt, add, sub, mul
  [0x7f, 0x82, [], probe('div', [I64, I64], [0, 1])],
  [0x83, 0x8a, []], // i64 logic, shifts and rotations
  [0xa7, 0xa7, []], // wrap
  [0xac, 0xad, []], // extend
  [0xc0, 0xc4, []], // sign extension
];

const BULK: Row[] = [
  [0x0a, 0x0a, ['number', 'number'], bulk([0, 1, 2])], // memory.copy
  [0x0b, 0x0b, ['number'], bulk([0, 2])], // memory.fill: its byte is data, as in a store
];

const SIMD: Row[] = [
  [0x00, 0x0a, MEMARG, LOAD],
  [0x0b, 0x0b, MEMARG, store(V128)],
  [0x0c, 0x0d, [16]], // const, shuffle
  [0x0e, 0x12, []], // swizzle, splat
  [0x15, 0x1e, [1]], // extract_lane, replace_lane
  [0x23, 0x40, []], // comparisons of 8, 16 and 32 bits
  [0x4d, 0x52, []], // logic, bitselect
  [0x54, 0x57, [...MEMARG, 1], probe('load', [I32, V128])], // load_lane
  [0x58, 0x5b, [...MEMARG, 1], store(V128)], // store_lane
  [0x5c, 0x5d, MEMARG, LOAD], // load_zero
  [0x6e, 0x6e, []], // i8x16.add
  [0x71, 0x71, []], // i8x16.sub
  [0x76, 0x79, []], // i8x16 min, max
  [0x87, 0x8e, []], // i16x8 extend, shifts, add
  [0x91, 0x91, []], // i16x8.sub
  [0xa7, 0xae, []], // i32x4 extend, shifts, add
  [0xb1, 0xb1, []], // i32x4.sub
  [0xc7, 0xcb, []], // i64x2 extend, shl
  [0xcd, 0xce, []], // i64x2 shr_u, add
  [0xd1, 0xd1, []], // i64x2.sub
];

/** Advances past one instruction. Returns its probe, unless it reveals nothing. */
export function readInstruction(code: Reader) {
  const offset = code.position;
  const first = code.byte();
  const prefixed = { 252: BULK, 253: SIMD }[first];
  const opcode = prefixed ? code.number() : first;
  const row = (prefixed ?? PLAIN).find(([low, high]) => opcode >= low && opcode <= high);
  const name = `${prefixed ? `0x${first.toString(16)} ` : ''}0x${opcode.toString(16)}`;
  const [, , immediates, found] =
    row ?? unsupported(`the opcode ${name} at byte ${offset} is not on the reviewed list`);
  for (const immediate of immediates) {
    if (immediate === 'number') code.number();
    else if (immediate === 'vector') code.vector(() => code.number());
    else code.take(Number(immediate));
  }
  return found;
}
