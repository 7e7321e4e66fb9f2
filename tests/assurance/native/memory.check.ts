// Memory safety of the KEM for every input, in two steps over the same list of calls:
//
// 1. With all their inputs tainted, the shipped binaries branch only on the verdicts of paths.ts,
//    and no address depends on an input. All inputs with the same verdicts touch the same bytes.
// 2. AddressSanitizer finds each of those calls within bounds, and they take every verdict both
//    ways, at each parameter set and size of batch.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readBinary } from '../../support/binaries.ts';
import { effort } from '../../support/effort.ts';
import { temporaryFolder } from '../../support/folder.ts';
import { BACKENDS, SETS } from '../../support/sets.ts';
import { type Call, save } from './calls.ts';
import { expectOnlyVerdicts } from './engines/taint.ts';
import { TIERS } from './engines/tiers.ts';
import { batchesOf, hashes, pathsOf } from './paths.ts';
import { build, execute, succeed } from './programs.ts';

const sets = SETS.filter(({ level }) => level <= effort(1, 5));
const calls = [
  ...sets.flatMap((set) => [...pathsOf(set), ...batchesOf(set, effort(3, undefined))]),
  ...hashes(),
];

test.concurrent.each(BACKENDS)('no input steers %s, but through a verdict', async (backend) => {
  const run = {
    tier: TIERS['V8 TurboFan'],
    binary: readBinary(backend),
    calls,
    taintsPublic: true,
  };
  const flagged = await expectOnlyVerdicts(run, { allowsShifts: backend === 'simd128' });
  expect(flagged).toEqual(expect.arrayContaining(['branch', 'load', 'store', 'copy']));
});

/** In the form that replay.c reads. */
function planOf(folder: string, { name, result = -1, args }: Call) {
  const words = args.map(({ value, bytes, isOutput }) =>
    bytes
      ? `${isOutput ? 'out' : 'in'} ${bytes.length} ${save(folder, bytes)}`
      : `value ${value} -`,
  );
  return `${name} ${result} ${args.length} ${words.join(' ')}\n`;
}

describe('under AddressSanitizer', () => {
  test('each path stays within bounds, and gives what the binary gave', async () => {
    const folder = temporaryFolder();
    const plan = join(folder, 'plan');
    writeFileSync(plan, calls.map((call) => planOf(folder, call)).join(''));
    const { output } = await succeed([await build('replay.run'), plan]);
    expect(output).toBe(`${calls.length} calls\n`);
  });

  test('each byte of an allocation may be read, and holds junk', async () => {
    for (const offset of ['0', '1000']) await succeed([await build('arena.run'), offset]);
  });

  test.each(['-1', '1001', '1007', '2002', '0 released'])('a read at %s is seen', async (fault) => {
    const { log } = await execute([await build('arena.run'), ...fault.split(' ')]);
    expect(log).toContain('use-after-poison');
  });
});
