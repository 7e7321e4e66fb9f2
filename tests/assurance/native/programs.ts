// Building and running the programs that the native checks need.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect } from 'vitest';
import { ROOT } from '../../support/package.ts';

/** A guard against hangs. The slowest program takes a few minutes on an idle machine. */
export const TIME_LIMIT_MS = 1_200_000;

/** Runs a program to its end, without blocking tests that run beside it. */
export async function execute([command, ...args]: string[], env = {}) {
  const child = spawn(command, args, {
    cwd: ROOT,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: TIME_LIMIT_MS,
    killSignal: 'SIGKILL',
  });
  const [output, log, [code, signal]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { status: code ?? signal, output, log };
}

/** The same, for a program that must succeed. */
export async function succeed(command: string[], env = {}) {
  const result = await execute(command, env);
  expect(result.status, `${command.join(' ')}\n${result.log}\n${result.output}`).toBe(0);
  return result;
}

/** Builds a target of the Makefile, and returns its path. Two builds at once would share files. */
export async function build(target: string) {
  const path = `.build/native/${target}`;
  await succeed(['mkdir', '-p', '.build']);
  await succeed([
    'flock',
    '.build/make.lock',
    'make',
    '-f',
    'tests/assurance/native/Makefile',
    path,
  ]);
  return path;
}
