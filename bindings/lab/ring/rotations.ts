/**
 * Three ways to rotate a syndrome by each position of a key, run on a memory that notes every read.
 *
 * They model which words the code touches, and are not themselves constant-time. A rotation by k
 * has, as its bit j, bit (j + k) mod r of the syndrome.
 */
import { checkChoice, checkInteger } from '../../runtime/options.ts';
import {
  encodedBytes,
  type Polynomial,
  type Positions,
  readDense,
  readPositions,
  toBigInt,
} from './polynomials.ts';
import { readBlockLength } from './primes.ts';

export type RotationMethod = 'plain' | 'barrel' | 'walk';

export interface RotationOptions {
  r: number;
  /** The secret amounts: 1 to 255 of them, such as one block of a key. */
  positions: Positions;
  method: RotationMethod;
  /** It changes the rotations, but never the accesses. The polynomial 1 by default. */
  syndrome?: Polynomial | undefined;
}

export interface RotationAccesses {
  /** The word of the syndrome's buffer that each read touches, in order of time. */
  accesses: Uint16Array;
  /** Where in `accesses` each rotation, or each stop of the walk, begins. */
  passes: number[];
  /** The size of the buffer, in words of 128 bits. */
  words: number;
  /** The bits of the syndrome in each word: 128, or 112 for the walk. */
  wordBits: number;
  /** The number of reads. */
  cost: number;
  /** Encoded, in the order of `positions`. */
  rotations: Uint8Array[];
}

const MAX_POSITIONS = 255;
const WORD_BITS = 128;

/** The endlessly repeated syndrome, cut into words. */
class Memory {
  readonly words: bigint[];
  readonly wordBits: number;
  readonly reads: number[] = [];
  readonly passes: number[] = [];

  constructor(r: number, syndrome: bigint, wordBits: number, count: number) {
    let repeated = syndrome;
    for (let bits = r; bits < count * wordBits; bits *= 2) repeated |= repeated << BigInt(bits);
    this.wordBits = wordBits;
    this.words = Array.from({ length: count }, (_, i) =>
      BigInt.asUintN(wordBits, repeated >> BigInt(i * wordBits)),
    );
  }

  beginPass(): void {
    this.passes.push(this.reads.length);
  }

  read(index: number): bigint {
    this.reads.push(index);
    return this.words[index] as bigint;
  }

  readRun(first: number, count: number): bigint[] {
    return Array.from({ length: count }, (_, i) => this.read(first + i));
  }
}

/** Gives each position's rotation, as words. */
type Method = (r: number, syndrome: bigint, positions: number[]) => [Memory, bigint[][]];

/** Each word but the last, moved down by fewer bits than it has and filled up from the next. */
function shiftDown(words: bigint[], bits: number): bigint[] {
  const [down, up] = [BigInt(bits), BigInt(WORD_BITS - bits)];
  return words
    .slice(1)
    .map((next, i) => ((words[i] as bigint) >> down) | BigInt.asUintN(WORD_BITS, next << up));
}

/** Starts to read at the word that holds bit k, and so gives k away, but for its low seven bits. */
const plain: Method = (r, syndrome, positions) => {
  const length = Math.ceil(r / WORD_BITS);
  const memory = new Memory(r, syndrome, WORD_BITS, 2 * length);
  const rotations = positions.map((k) => {
    memory.beginPass();
    return shiftDown(memory.readRun(Math.floor(k / WORD_BITS), length + 1), k % WORD_BITS);
  });
  return [memory, rotations];
};

/**
 * Drucker, Gueron and Kostic: QC-MDPC decoders with several shades of gray, section 6.1. There is a
 * stage for each bit of k's word, which reads both the word that it keeps and the one that it drops.
 */
const barrel: Method = (r, syndrome, positions) => {
  const length = Math.ceil(r / WORD_BITS);
  const reach = 2 ** Math.ceil(Math.log2(length));
  const memory = new Memory(r, syndrome, WORD_BITS, length + reach);
  const unmoved = [...memory.words];
  const rotations = positions.map((k) => {
    memory.beginPass();
    Object.assign(memory.words, unmoved);
    for (let by = reach / 2; by >= 1; by /= 2) {
      for (let i = 0; i < length + by; i++) {
        const [stayed, moved] = [memory.read(i), memory.read(i + by)];
        memory.words[i] = Math.floor(k / WORD_BITS) & by ? moved : stayed;
      }
    }
    return shiftDown(memory.readRun(0, length + 1), k % WORD_BITS);
  });
  return [memory, rotations];
};

// The walk's sizes, as in native/simd128/walk.h.
const ROW_BITS = 112;
const LOOKAHEAD = 7;
const RUN = 8;

const choose = (mask: bigint, ifSet: bigint, ifClear: bigint) =>
  ifClear ^ (mask & (ifSet ^ ifClear));

const columnsBelow = (n: number) => (1n << BigInt(n)) - 1n;

/** Bit i of the result is bit (i + by) mod 112 of the row. */
const turn = (row: bigint, by: number) =>
  BigInt.asUintN(ROW_BITS, (row >> BigInt(by)) | (row << BigInt(ROW_BITS - by)));

/** The columns whose move, in rows, from one stop to the next has this bit set. */
function columnsMoving(from: number, to: number, bit: number): bigint {
  const rowAt = (k: number, column: number) => Math.ceil((k - column) / ROW_BITS);
  let mask = 0n;
  for (let column = 0; column < ROW_BITS; column++) {
    if ((rowAt(to, column) - rowAt(from, column)) & bit) mask |= 1n << BigInt(column);
  }
  return mask;
}

/**
 * The KEM's way, which native/simd128/walk.h explains. It sorts the amounts, adds fixed stops so that
 * no gap exceeds seven rows, and moves one running copy on from each stop to the next.
 */
const walk: Method = (r, syndrome, positions) => {
  const period = Math.ceil(((RUN + LOOKAHEAD + 1) * ROW_BITS) / r) * r;
  const rows = Math.ceil(period / (RUN * ROW_BITS)) * RUN;
  const excess = rows * ROW_BITS - period;
  const memory = new Memory(r, syndrome, ROW_BITS, rows + LOOKAHEAD);
  const stops = [...positions];
  for (let k = LOOKAHEAD * ROW_BITS; k < r; k += LOOKAHEAD * ROW_BITS) stops.push(k);

  const rotations = new Map<number, bigint[]>();
  let last = 0;
  for (const k of stops.sort((a, b) => a - b)) {
    memory.beginPass();
    // Each row is read once, and the three stages work on it in registers.
    let moved = memory.readRun(0, rows + LOOKAHEAD);
    for (const by of [4, 2, 1]) {
      const [mask, before] = [columnsMoving(last, k, by), moved];
      moved = before.slice(by).map((far, v) => choose(mask, far, before[v] as bigint));
    }
    Object.assign(memory.words, moved);
    const column = k % ROW_BITS;
    rotations.set(
      k,
      moved.map((row) => turn(row, column)),
    );

    // The rows after the last are the first ones, the excess further on.
    const first = memory.readRun(Math.floor(excess / ROW_BITS), LOOKAHEAD + 1);
    const seam = turn(columnsBelow(excess % ROW_BITS), ROW_BITS - column);
    for (const [i, next] of first.slice(1).entries()) {
      memory.words[rows + i] = turn(choose(seam, next, first[i] as bigint), excess % ROW_BITS);
    }
    last = k;
  }
  return [memory, positions.map((k) => rotations.get(k) as bigint[])];
};

const METHODS: Record<RotationMethod, Method> = { plain, barrel, walk };

/** The first r bits of some words. */
function encodeWords(r: number, words: bigint[], wordBits: number): Uint8Array {
  const view = new DataView(new ArrayBuffer((words.length * WORD_BITS) / 8));
  for (const [i, word] of words.entries()) {
    view.setBigUint64((i * wordBits) / 8, word, true);
    view.setBigUint64((i * wordBits) / 8 + 8, word >> 64n, true);
  }
  const last = encodedBytes(r) - 1;
  view.setUint8(last, view.getUint8(last) % 2 ** (r % 8));
  return new Uint8Array(view.buffer.slice(0, last + 1));
}

export function rotationAccesses(options: RotationOptions): RotationAccesses {
  const r = readBlockLength('rotationAccesses', options, ['positions', 'method', 'syndrome']);
  const method = checkChoice('method', options.method, Object.keys(METHODS) as RotationMethod[]);
  const positions = [...readPositions('positions', options.positions, r)];
  checkInteger('the number of positions', positions.length, 1, MAX_POSITIONS);
  const syndrome = toBigInt(readDense('syndrome', options.syndrome ?? [0], r));
  const [{ reads, passes, words, wordBits }, rotations] = METHODS[method](r, syndrome, positions);
  return {
    accesses: new Uint16Array(reads),
    passes,
    words: words.length,
    wordBits,
    cost: reads.length,
    rotations: rotations.map((rotation) => encodeWords(r, rotation, wordBits)),
  };
}
