// Runs the built command as users do, in a folder of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll } from 'vitest';
import { ROOT } from '../support/package.ts';

export const COMMAND = join(ROOT, 'dist/cli/bike-wasm.js');

export const folder = mkdtempSync(join(tmpdir(), 'bike-wasm-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

export const read = (name: string) => readFileSync(join(folder, name), 'utf8');
export const write = (name: string, data) => writeFileSync(join(folder, name), data);

/** `line` is split at spaces. */
export function start(line: string, input = '') {
  const args = line.split(' ').filter(Boolean);
  const child = spawn(process.execPath, [COMMAND, ...args], { cwd: folder });
  child.stdin.end(input);
  const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
  return { child, ended: ended.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) };
}

export const cli = (line: string, input?: string) => start(line, input).ended;

export async function cliJson(line: string) {
  const { stdout, stderr, status } = await cli(`${line} --json`);
  if (status !== 0) throw new Error(`status ${status}: ${stderr}`);
  return JSON.parse(stdout);
}
