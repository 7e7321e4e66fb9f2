// Runs the built command as users do, in a folder of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll } from 'vitest';
import which from 'which';
import { ROOT } from '../support/package.ts';

export const COMMAND = join(ROOT, 'dist/cli/bike-wasm.js');

export const folder = mkdtempSync(join(tmpdir(), 'bike-wasm-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

export const read = (name: string) => readFileSync(join(folder, name), 'utf8');
export const write = (name: string, data) => writeFileSync(join(folder, name), data);

function watch(program: string, args: string[], input = '') {
  const child = spawn(program, args, { cwd: folder });
  // A program may end without reading its input, and its status and output tell the rest.
  child.stdin.on('error', () => {}).end(input);
  const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
  return { child, ended: ended.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) };
}

/** `line` is split at spaces. */
export const start = (line: string, input?: string) =>
  watch(process.execPath, [COMMAND, ...line.split(' ').filter(Boolean)], input);

export const HAS_SHELL = process.platform !== 'win32' && which.sync('bash', { nothrow: true });

/** In the script, `bike` is the command. It takes the shell's place, so signals reach it. */
export const shell = (script: string) =>
  watch('bash', ['-c', `bike() { exec "$0" "${COMMAND}" "$@"; }; ${script}`, process.execPath]);

export const cli = (line: string, input?: string) => start(line, input).ended;

export async function cliJson(line: string) {
  const { stdout, stderr, status } = await cli(`${line} --json`);
  if (status !== 0) throw new Error(`status ${status}: ${stderr}`);
  return JSON.parse(stdout);
}
