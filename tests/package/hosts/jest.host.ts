// The packed package under Jest, with the files of docs/using/hosts.md.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { examplesOf, fileNameOf } from '../../support/docs.ts';
import { effort } from '../../support/effort.ts';
import { temporaryFolder } from '../../support/folder.ts';
import { run } from '../../support/package.ts';
import { APP, NEWEST_NODE, TOOLS, tool } from './support.ts';

const MANUAL = Object.fromEntries(
  examplesOf('docs/using/hosts.md').map((code) => [fileNameOf(code), code]),
);

/** Runs the named files, of the manual or of app/jest, in a new project. Returns how many passed. */
function passesOf(node: string[], files: string[], ...options: string[]) {
  const project = temporaryFolder();
  cpSync(join(APP, 'node_modules'), join(project, 'node_modules'), { recursive: true });
  writeFileSync(join(project, 'package.json'), '{}');
  for (const file of files) {
    if (file in MANUAL) writeFileSync(join(project, file), MANUAL[file]);
    else cpSync(join(APP, 'jest', file), join(project, file));
  }
  const jest = [...node, tool('jest'), '--json', '--runInBand', '--cacheDirectory', 'cache'];
  const env = { NODE_PATH: join(TOOLS, 'node_modules') };
  return JSON.parse(run(project, [...jest, ...options], env)).numPassedTests;
}

const NODES = [
  [`Node ${process.versions.node}`, process.execPath],
  ['the newest Node', NEWEST_NODE],
];

describe.each(effort(NODES.slice(0, 1), NODES))('Jest on %s', (_, node) => {
  const tests = ['exchange.test.js', 'plain.test.js', 'web-crypto.test.js'];

  test('loads every entry point with no configuration', () => {
    expect(passesOf([node], tests)).toBe(4);
  });

  test("does so under jsdom with the manual's set-up", () => {
    expect(passesOf([node], [...tests, 'jest.config.js', 'jest.setup.js'])).toBe(4);
  });

  test('runs the KEM and the lab under bare jsdom, and says what the others lack', () => {
    expect(passesOf([node], ['plain.test.js', 'lacking.test.js'], '--env', 'jsdom')).toBe(4);
  });

  test('imports the package in its ES module mode', () => {
    expect(passesOf([node, '--experimental-vm-modules'], ['module.test.mjs'])).toBe(1);
  });
});
