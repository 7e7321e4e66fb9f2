// Constant time for every value of the secrets, on the machine code that engines make of the
// shipped binaries. The short form has V8 at level 1.
import { describe, expect, test } from 'vitest';
import { readBinary } from '../../support/binaries.ts';
import { effort } from '../../support/effort.ts';
import { BACKENDS, SETS } from '../../support/sets.ts';
import { branchOnOperands } from '../tracer/instrument.ts';
import { EXPORTS } from './calls.ts';
import { compilerLog, expectOnlyVerdicts } from './engines/taint.ts';
import { TIERS } from './engines/tiers.ts';
import { pathsOf } from './paths.ts';

const calls = SETS.filter(({ level }) => level <= effort(1, 5)).flatMap(pathsOf);
const tiers = Object.entries(TIERS).filter(([name]) => effort(/^V8 \w+$/.test(name), true));

/** What every tier must flag. Whether it makes a jump of the other controls is its own affair. */
const LEAKS = ['branch', 'load', 'store', 'copy', 'derived'];

test('every export of the binary is called', () => {
  expect(new Set(calls.map(({ name }) => name))).toEqual(new Set(EXPORTS));
});

describe.concurrent.each(BACKENDS)('on %s', (backend) => {
  const binary = readBinary(backend);
  const allowsShifts = backend === 'simd128';

  test.each(tiers)('no secret steers the code of %s', async (_, tier) => {
    const log = await compilerLog({ tier, binary, calls });
    expect([tier.shows.test(log), tier.lacks.test(log)], 'the tier is held').toEqual([true, false]);

    const flagged = await expectOnlyVerdicts({ tier, binary, calls }, { allowsShifts });
    expect(flagged).toEqual(expect.arrayContaining([...LEAKS, ...(tier.alsoLeaks ?? [])]));
    expect(flagged).not.toContain('clean');
    expect(flagged.includes('vector_shift')).toBe(!allowsShifts);
  });

  test('no secret reaches a select, a division or a count of zeros', async () => {
    const run = { tier: TIERS['V8 Liftoff'], binary, calls, rewrite: branchOnOperands };
    const flagged = await expectOnlyVerdicts(run, { allowsShifts });
    expect(flagged).toEqual(expect.arrayContaining(['select', 'divide', 'count_zeros']));
    expect(flagged).not.toContain('clean');
  });
});
