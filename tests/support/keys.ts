// Secret keys that key generation would hardly ever give, built by the model.
import { modelKem } from '../model/kem.ts';
import { seedFor } from './bytes.ts';

const range = (length: number, at: (i: number) => number) =>
  Array.from({ length }, (_, i) => at(i));

/** With a run of this many ones in h0, about half of all honest ciphertexts fail to decode. */
const WEAK_RUN = { '5.1': { 1: 34, 3: 49, 5: 62 }, '5.2': { 1: 34, 3: 49, 5: 64 } };

export function awkwardKeys({ level, version }) {
  const { r, d, keyFromPositions, sampleKey } = modelKem(level, version);
  const { h0, h1 } = sampleKey(seedFor('awkward', 32));
  const key = (first: number[], second: number[]) =>
    keyFromPositions(first, second, seedFor('sigma', 32));
  const startingWith = (positions: number[], rest: number[]) =>
    [...new Set([...positions, ...rest])].slice(0, d);
  return {
    atBothEnds: key(
      range(d, (i) => i),
      range(d, (i) => r - 1 - i),
    ),
    onWordBoundaries: key(
      range(d, (i) => 128 * i),
      startingWith([0, r - 1, ...range(40, (i) => 64 * (i + 1) - (i % 2))], h1),
    ),
    weak: key(
      startingWith(
        range(WEAK_RUN[version][level], (i) => i),
        h0,
      ),
      h1,
    ),
  };
}

/** Found by search: for each level, two seeds whose 5.2 key sampler discards the same word. */
const DISCARDING = { 1: [32032, 96485], 3: [1359, 3578], 5: [1573, 20915] };

export const discardingSeeds = (level: 1 | 3 | 5) =>
  DISCARDING[level].map((i) => seedFor(`discard ${i}`, 64));

/** Keys in the liboqs layout, each wrong in one way, by the name of the fault. */
export function brokenLiboqsKeys(level: 1 | 3 | 5) {
  const { r, d, keygen, store } = modelKem(level);
  const key = keygen(seedFor('broken', 64));
  const blockBytes = Math.ceil(r / 8);
  const edited = (edit: (view: DataView) => void) => {
    const bytes = store(key);
    edit(new DataView(bytes.buffer));
    return bytes;
  };
  const withIndex = (slot: number, index: number) =>
    edited((view) => view.setUint32(4 * slot, index, true));
  const withFlip = (at: number, mask: number) =>
    edited((view) => view.setUint8(at, view.getUint8(at) ^ mask));

  const faults = {};
  for (const [block, name] of ['h0', 'h1'].entries()) {
    const [first, last] = [block * d, block * d + d - 1];
    const list = key[name];
    Object.assign(faults, {
      [`an index of ${name} is r`]: withIndex(first, r),
      [`an index of ${name} is r too large`]: withIndex(last, list[d - 1] + r),
      [`an index of ${name} is 2^16 too large`]: withIndex(first, list[0] + 2 ** 16),
      [`an index of ${name} is 2^31 too large`]: withIndex(first, list[0] + 2 ** 31),
      [`an index of ${name} is 2^32 - 1`]: withIndex(last, 2 ** 32 - 1),
      [`an index of ${name} repeats`]: withIndex(last, list[0]),
      [`an index of ${name} is off by one`]: withIndex(first, list[0] ^ 1),
    });
  }
  for (const [block, name] of ['h0', 'h1', 'the public key'].entries()) {
    const start = 8 * d + block * blockBytes;
    faults[`a bit of ${name} is flipped`] = withFlip(start + 100, 4);
    faults[`a padding bit of ${name} is set`] = withFlip(start + blockBytes - 1, 0x80);
  }
  return faults as Record<string, Uint8Array>;
}
