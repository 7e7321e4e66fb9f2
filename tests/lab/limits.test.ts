import { build } from 'rolldown';
import { expect, test } from 'vitest';
import { DECODERS, loadLab } from '../../bindings/lab/index.ts';
import { syndromeOf } from '../model/decoder.ts';
import { decode, fromPositions } from '../model/ring.ts';
import { lab, refusal } from './support.ts';

const r = 13;
const key = { h0: [0, 1, 4], h1: [0, 2, 7] };
const inversion = { r, polynomial: [0, 1, 4] };
const decoding = { r, ...key, syndrome: [0, 1, 4] };
const range = (length: number) => Array.from({ length }, (_, i) => i);

const VALID_CALLS = {
  invert: {
    ...inversion,
    method: 'divsteps',
    stepSize: 2,
    maps: 'precomputed',
    squaringThreshold: 2,
  },
  inversionSteps: { ...inversion, stride: 2 },
  inversionPlan: { r, method: 'sac' },
  primes: { from: 3, to: 20 },
  decode: {
    ...decoding,
    decoder: 'bg',
    iterations: 2,
    gap: 1,
    thresholds: 3,
    maskedThreshold: 3,
    u: 0,
    t: 1,
    seed: 1,
    trial: 1,
  },
  decodingSteps: { ...decoding, decoder: 'd1', order: 'sequential', stride: 2 },
  schedule: { r, d: 3, t: 2 },
  randomKey: { r, d: 3, run: 2, seed: 1 },
  randomError: { r, t: 3, ...key, near: 'codeword', overlap: 2, trial: 1 },
  randomPolynomial: { r, weight: 3 },
  add: { r, a: [1], b: [2] },
  multiply: { r, a: [1], b: [2] },
  multiplySparse: { r, a: [1], b: [2] },
  square: { ...inversion, k: 2 },
  squaringPermutation: { r, k: 2 },
  syndrome: { r, ...key, error: [20] },
  encode: inversion,
  positions: inversion,
  weight: inversion,
  sparseProductCycles: { r, busBits: 8, weight: 3 },
  denseProductCycles: { r, busBits: 8 },
  divstepsInversionCycles: { r, busBits: 8, stepSize: 2, controlSteps: 2, pipelineSteps: 2 },
  keygenCycles: { r, busBits: 8, stepSize: 2, weight: 3 },
  fermatInversionCycles: { r, busBits: 8 },
};

test.each(Object.entries(VALID_CALLS))('%s refuses nonsense in each option', (name, options) => {
  const call = lab[name] ?? lab.hardware[name];
  expect(call(options)).toBeDefined();
  expect(() => call()).toThrow(refusal('INVALID_TYPE'));
  expect(() => call({ ...options, typo: 1 })).toThrow(refusal('INVALID_PARAMETER', /typo/));
  for (const [option, valid] of Object.entries(options)) {
    for (const value of [-1, 1.5, Number.NaN, Infinity, 2 ** 53, '3', 3n, true]) {
      const given = Array.isArray(valid) ? [...valid, value] : value;
      const attempt = () => call({ ...options, [option]: given });
      expect(attempt, `${option}: ${value}`).toThrow(refusal('INVALID_PARAMETER'));
    }
  }
});

const flip = (threshold, more = {}) => ({
  ...decoding,
  decoder: [{ kind: 'flip', threshold, ...more }],
});

test.each([
  ['invert', { ...inversion, r: 2 }, /from 3 to 65521/],
  ['invert', { ...inversion, r: 65537 }, /from 3 to 65521/],
  ['invert', { ...inversion, r: 12321 }, /prime, got 12321, a multiple of 3/],
  ['invert', { r, polynomial: [13] }, /from 0 to 12, got 13/],
  ['invert', { r, polynomial: [1, 2, 1] }, /lists 1 twice/],
  ['invert', { ...inversion, method: 'divsteps', stepSize: 129 }, /stepSize.*128/],
  ['invert', { ...inversion, method: 'jump-divsteps', stepSize: 64 }, /stepSize.*63/],
  ['inversionSteps', { ...inversion, stride: 0 }, /stride/],
  ['decode', { ...decoding, h1: [0] }, /same weight/],
  ['decode', { ...decoding, h0: [], h1: [] }, /weight of h0/],
  ['decode', { r: 523, h0: range(256), h1: range(256), syndrome: [] }, /1 to 255, got 256/],
  ['decode', { ...decoding, t: 14 }, /t must/],
  ['decode', { ...decoding, iterations: 0 }, /iterations/],
  ['decode', { ...decoding, decoder: 'bg', iterations: 4000 }, /number of steps.*10000/],
  ['decode', { ...decoding, decoder: [] }, /number of steps/],
  ['decode', { ...decoding, decoder: 'toString' }, /decoder must be one of/],
  ['decode', { ...decoding, decoder: 'd1', gap: 3 }, /no use for the option gap/],
  ['decode', { ...decoding, thresholds: [] }, /threshold/],
  ['decode', { ...decoding, decoder: 'd2', thresholds: { rule: 'maximum' } }, /threshold of d2/],
  ['decode', { ...flip(2), iterations: 3 }, /no use for the option iterations/],
  ['decode', flip(0), /threshold/],
  ['decode', flip(2, { kind: 'shake' }), /kind/],
  ['decode', flip(2, { gap: -1 }), /gap/],
  ['decode', flip({ rule: 'line', slope: Number.NaN, intercept: 1 }), /slope/],
  ['decode', flip({ rule: 'line', slope: 0, intercept: 1, minimun: 2 }), /minimun/],
  [
    'decode',
    {
      ...decoding,
      decoder: 'bike-flip',
      thresholds: { rule: 'line', slope: 0, intercept: 1, minimum: 2 },
    },
    /minimum/,
  ],
  ['randomKey', { r, d: 14 }, /d must/],
  ['randomError', { r, t: 27 }, /t must/],
  ['randomError', { r, t: 3, near: 'codeword', overlap: 1 }, /needs the key/],
  ['randomError', { r, t: 25, ...key, near: 'codeword', overlap: 1 }, /overlap.*from 5 to 6/],
  ['primes', { from: 20, to: 3 }, /to must/],
])('%s refuses case %# and names the cause', (name, options, cause) => {
  expect(() => lab[name](options)).toThrow(refusal('INVALID_PARAMETER', cause));
});

test.each([
  ['INVALID_TYPE', '0100'],
  ['INVALID_TYPE', undefined],
  ['INVALID_TYPE', new Float64Array(2)],
  ['INVALID_LENGTH', new Uint8Array(3)],
  ['INVALID_ENCODING', Uint8Array.of(0, 0x20)],
])('a malformed polynomial gives %s', (code, polynomial) => {
  expect(() => lab.invert({ r, polynomial })).toThrow(refusal(code));
});

test('loadLab refuses an unknown option', async () => {
  await expect(loadLab({ level: 1 })).rejects.toEqual(refusal('INVALID_PARAMETER', /level/));
});

test.each(DECODERS)('%s ends, with a true residual, on extreme codes and syndromes', (decoder) => {
  for (const [size, d] of [
    [3, 1],
    [3, 3],
    [13, 2],
    [13, 13],
    [127, 63],
    [257, 255],
    [65521, 1],
    [65521, 255],
  ]) {
    const code = { r: size, ...lab.randomKey({ r: size, d }) };
    for (const weight of [0, 1, size >> 1, size]) {
      const syndrome = lab.randomPolynomial({ r: size, weight });
      const limit = size > 1000 && { iterations: 1 };
      const { error, residual, steps } = lab.decode({ ...code, syndrome, decoder, ...limit });
      expect(decode(residual)).toBe(decode(syndrome) ^ syndromeOf(code, fromPositions(error)));
      expect(steps.filter(({ threshold }) => !(threshold >= 1 && threshold < 400))).toEqual([]);
    }
  }
});

test('importing bike-wasm pulls in no lab code', async () => {
  const labModulesOf = async (input: string) => {
    const { output } = await build({
      input,
      write: false,
      external: /^[@\w][^/]*(\/[^.]*)?(\.js)?$/,
      logLevel: 'silent',
    });
    return output
      .flatMap((chunk) => chunk.moduleIds)
      .filter((id) => /bindings\/(generated\/)?lab/.test(id));
  };
  expect(await labModulesOf('./bindings/index.ts')).toEqual([]);
  expect(await labModulesOf('./bindings/lab/index.ts')).not.toEqual([]);
});
