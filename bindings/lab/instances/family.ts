/** Checks how keys and errors are to be drawn, and encodes it for native/lab/instances/generate.h. */
import * as native from '../../generated/lab.ts';
import { BikeError } from '../../runtime/errors.ts';
import { checkChoice, checkInteger } from '../../runtime/options.ts';
import { type Polynomial, readKey } from '../ring/polynomials.ts';

const WEAK = {
  I: native.LAB_KEY_TYPE_I,
  II: native.LAB_KEY_TYPE_II,
  III: native.LAB_KEY_TYPE_III,
};
export type WeakType = keyof typeof WEAK;

const NEAR = {
  codeword: native.LAB_NEAR_CODEWORD,
  'near-codeword': native.LAB_NEAR_NEAR_CODEWORD,
  '2n': native.LAB_NEAR_TWO,
} as const;

/** At most one of `run`, `weak` and `filter` may be given. */
export interface KeyFamily {
  /** Makes a weak key: h0 holds this many consecutive ones. */
  run?: number | undefined;
  /**
   * Makes a weak key of one of Vasseur's types. I: a block holds `weakness` positions in arithmetic
   * progression. II: a distance within a block has that multiplicity. III: one between the blocks.
   */
  weak?: WeakType | undefined;
  weakness?: number | undefined;
  /** Draws only keys whose multiplicities, within and between the blocks, are all below this. */
  filter?: number | undefined;
}

export interface NearOptions {
  /**
   * A rotation of (h1, h0), whose syndrome is zero; one of (h0, 0), whose syndrome has weight d; or
   * with `'2n'` the sum of two near-codewords, each from either block.
   */
  near?: keyof typeof NEAR | undefined;
  /** Exactly how many positions the error shares with that word. */
  overlap?: number | undefined;
}

export interface FamilyOptions extends KeyFamily, NearOptions {
  /** One key for every trial. */
  h0?: Polynomial | undefined;
  h1?: Polynomial | undefined;
  /** The weight of the noise on each syndrome. */
  u?: number | undefined;
}

export const KEY_OPTIONS = ['run', 'weak', 'weakness', 'filter'] as const;
export const FAMILY_OPTIONS = [...KEY_OPTIONS, 'near', 'overlap', 'h0', 'h1', 'u'] as const;

interface Code {
  r: number;
  d: number;
  t: number;
}

/** A filter is refused if no key passes within this much work, in pairs of positions. */
const FILTER_PATIENCE = 5e7;

function refuse(message: string): never {
  throw new BikeError('INVALID_PARAMETER', message);
}

/** Checks that an error of weight t can share `overlap` positions with the word, and no more. */
export function readNear(
  { near, overlap }: NearOptions,
  { r, d, t }: Code,
): [near: native.LabNear, overlap: number] {
  if (near === undefined && overlap === undefined) return [native.LAB_NEAR_NOTHING, 0];
  const word = checkChoice('near', near, Object.keys(NEAR) as (keyof typeof NEAR)[]);
  const weight = word === 'near-codeword' ? d : 2 * d;
  const least = Math.max(0, t - (2 * r - weight));
  return [NEAR[word], checkInteger('overlap', overlap, least, Math.min(t, weight))];
}

/** Checks that a key of this type and weakness exists. */
export function readWeak({ weak, weakness }: KeyFamily, r: number, d: number): [WeakType, number] {
  const type = checkChoice('weak', weak, Object.keys(WEAK) as WeakType[]);
  // Two sets of d positions among r cannot help sharing 2d - r.
  const least = type === 'I' ? 1 : Math.max(1, 2 * d - r);
  return [type, checkInteger('weakness', weakness, least, type === 'II' ? d - 1 : d)];
}

/** A family whose errors are ordinary. */
export function readKeyFamily(wasm: native.LabWasm, r: number, d: number, options: FamilyOptions) {
  const { run, weak, weakness, filter, h0, h1 } = options;
  const kinds = { run: run || undefined, weak: weak ?? weakness, filter, 'a fixed key': h0 ?? h1 };
  const given = Object.entries(kinds).filter(([, value]) => value !== undefined);
  if (given.length > 1) refuse(`${given.map(([name]) => name).join(' and ')} exclude each other`);

  const family = new Uint32Array(native.LAB_FAMILY_FIELDS + 2 * d);
  family[native.LAB_FAMILY_KEY] = native.LAB_KEY_RUN;
  family[native.LAB_FAMILY_WEAKNESS] = checkInteger('run', run ?? 0, 0, d);
  if (kinds.weak !== undefined) {
    const [type, strength] = readWeak(options, r, d);
    family[native.LAB_FAMILY_KEY] = WEAK[type];
    family[native.LAB_FAMILY_WEAKNESS] = strength;
  } else if (filter !== undefined) {
    family[native.LAB_FAMILY_FILTER] = checkInteger('filter', filter, 2, 255);
    const patience = Math.max(2, Math.ceil(FILTER_PATIENCE / (d * d + r / 16)));
    if (!native.labRandomKey(wasm, r, d, patience, 0n, 0n, family).result) {
      const where = `at r = ${r} and d = ${d}`;
      refuse(`too few keys, if any, pass the filter at ${filter} ${where}: raise the filter or r`);
    }
  } else if (kinds['a fixed key'] !== undefined) {
    if (h0 === undefined || h1 === undefined) refuse('a fixed key needs both h0 and h1');
    const key = readKey(wasm, r, h0, h1);
    if (key.d !== d) refuse(`h0 and h1 have weight ${key.d}, but d is ${d}`);
    family[native.LAB_FAMILY_KEY] = native.LAB_KEY_FIXED;
    family.set(key.h, native.LAB_FAMILY_FIELDS);
  }
  return family;
}

/** r, d and t must be checked already. */
export function readFamily(wasm: native.LabWasm, code: Code, options: FamilyOptions): Uint32Array {
  const family = readKeyFamily(wasm, code.r, code.d, options);
  [family[native.LAB_FAMILY_NEAR], family[native.LAB_FAMILY_OVERLAP]] = readNear(options, code);
  family[native.LAB_FAMILY_NOISE] = checkInteger('u', options.u ?? 0, 0, code.r);
  return family;
}
