// Which instructions reveal which operands to an observer of timing or of the cache.
import { I32, I64, type Reader, unsupported, V128 } from './binary.ts';

export interface Probe {
  kind: 'branch' | 'select' | 'call_indirect' | 'load' | 'store' | 'div' | 'bulk';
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

// An immediate is a LEB128 'number', a 'vector' of them, or a count of raw bytes. Scalar floating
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
  [0x6d, 0x70, [], probe('div', [I32, I32], [0, 1])],
  [0x7f, 0x82, [], probe('div', [I64, I64], [0, 1])],
  [0x67, 0x8a, []], // other arithmetic
  [0xa7, 0xa7, []], // wrap
  [0xac, 0xad, []], // extend
  [0xc0, 0xc4, []], // sign extension
];

const BULK: Row[] = [
  [0x0a, 0x0a, ['number', 'number'], bulk([0, 1, 2])], // memory.copy
  [0x0b, 0x0b, ['number'], bulk([0, 2])], // memory.fill: its byte is data, as in a store
];

// Relaxed SIMD, from 0x100, is left out.
const SIMD: Row[] = [
  [0x00, 0x0a, MEMARG, LOAD],
  [0x0b, 0x0b, MEMARG, store(V128)],
  [0x0c, 0x0d, [16]], // const, shuffle
  [0x15, 0x22, [1]], // extract_lane, replace_lane
  [0x54, 0x57, [...MEMARG, 1], probe('load', [I32, V128])], // load_lane
  [0x58, 0x5b, [...MEMARG, 1], store(V128)], // store_lane
  [0x5c, 0x5d, MEMARG, LOAD], // load_zero
  [0x0e, 0xff, []], // arithmetic
];

/** Advances past one instruction. Returns its probe, unless it reveals nothing. */
export function readInstruction(code: Reader) {
  const offset = code.position;
  const first = code.byte();
  const prefixed = { 252: BULK, 253: SIMD }[first];
  const opcode = prefixed ? code.number() : first;
  const row = (prefixed ?? PLAIN).find(([low, high]) => opcode >= low && opcode <= high);
  const [, , immediates, found] = row ?? unsupported(`the instruction at byte ${offset}`);
  for (const immediate of immediates) {
    if (immediate === 'number') code.number();
    else if (immediate === 'vector') code.vector(() => code.number());
    else code.take(Number(immediate));
  }
  return found;
}
