// The C, built natively with every warning an error, under each tool that can watch it run.
import { spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { describe, expect, test } from 'vitest';
import { ACCUMULATED, ROUNDS, roundInputs } from '../../support/accumulated.ts';
import { digest } from '../../support/bytes.ts';
import { effort } from '../../support/effort.ts';
import { ROOT, run } from '../../support/package.ts';

function make(target: string) {
  run(ROOT, [
    'make',
    '-f',
    'tests/assurance/native/Makefile',
    `-j${availableParallelism()}`,
    target,
  ]);
  return target;
}

const build = (program: string) => make(`.build/native/${program}`);

function execute([command, ...args]: string[], input?: Uint8Array) {
  const result = spawnSync(command, args, { cwd: ROOT, input, maxBuffer: 2 ** 30 });
  if (result.error) throw result.error;
  return { status: result.status, output: result.stdout, log: result.stderr.toString() };
}

test.each([
  ['plain', ROUNDS],
  ['sanitized', 120],
])('the %s build gives the accumulated hash of %i rounds', (flavour, rounds) => {
  const records = [...roundInputs(rounds)].flatMap(({ seed, message, set, flippedBit }) => [
    seed,
    message,
    new Uint8Array(Uint32Array.of(set, flippedBit).buffer),
  ]);
  const { status, output, log } = execute([build(`${flavour}/rounds.run`)], Buffer.concat(records));
  expect(status, log).toBe(0);
  expect(digest('sha256', output)).toBe(ACCUMULATED[rounds]);
});

test.each(['overrun', 'released'])('AddressSanitizer sees into the arena: %s', (fault) => {
  expect(execute([build('sanitized/arena.run'), fault]).log).toContain('use-after-poison');
});

describe('under Valgrind', () => {
  const valgrind = (...mode: string[]) =>
    execute(['valgrind', '--quiet', '--error-exitcode=9', build('valgrind/secrets.run'), ...mode]);

  test('no branch or address depends on a secret', () => {
    expect(valgrind()).toMatchObject({ status: 0, log: '' });
  });

  test('no output depends on uninitialised scratch', () => {
    expect(valgrind('defined')).toMatchObject({ status: 0, log: '' });
  });

  test('a branch on a shared secret is reported', () => {
    const { status, log } = valgrind('leak');
    expect(log).toContain('Conditional jump or move depends on uninitialised value');
    expect(status).toBe(9);
  });
});

// An input that fails is left in .build/native. Give it to the same program to run it again.
test.each([
  ['import', 300],
  ['encapsulate', 1000],
  ['decapsulate', 300],
  ['lab', 3000],
])('libFuzzer finds no fault in %s', (target, runs) => {
  const { status, log } = execute([
    build(`sanitized/${target}.fuzz`),
    ...effort(['-seed=1', `-runs=${runs}`], ['-max_total_time=600']),
    '-len_control=0',
    '-max_len=1024',
    `-artifact_prefix=.build/native/${target}-`,
  ]);
  expect(status, log.replaceAll(/^#\d+\t.*\n/gm, '')).toBe(0);
  expect(log).toMatch(/^Done \d+ runs/m);
});

test('clang-tidy has no complaint', () => {
  expect(() => make('tidy')).not.toThrow();
});
