// The installed package, and the programs of ./tools.
import { readdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import * as esbuild from 'esbuild';
import { createLogger } from 'vite';
import { expect, inject } from 'vitest';
import { ROOT, run } from '../../support/package.ts';

export const APP = inject('app');

export const TOOLS = join(ROOT, 'tests/package/hosts/tools');

/** By path: on the PATH, these would take the place of the Node and the npm under test. */
export const tool = (name: string) => join(TOOLS, 'node_modules/.bin', name);
export const OLDEST_NODE = join(TOOLS, 'node_modules/oldest-node/bin/node');
export const NEWEST_NODE = join(TOOLS, 'node_modules/node/bin/node');
export const requireTool = createRequire(join(TOOLS, 'package.json'));

const CHECK_COUNT = 8;

/** Takes what `runChecks` in app/checks.js resolves to. */
export function expectAllPassed(outcomes) {
  expect(Object.entries(outcomes).filter(([, outcome]) => outcome !== 'ok')).toEqual([]);
  expect(Object.keys(outcomes)).toHaveLength(CHECK_COUNT);
}

export function writePage(folder: string, script: string, name = 'index.html') {
  const page = `<!doctype html><title>Test</title><body><script type="module" src="${script}"></script>`;
  writeFileSync(join(folder, name), page);
}

/** Vite's defaults, on a free port. `warnings` fills as it runs. */
export function viteOptions(root: string) {
  const warnings: string[] = [];
  const note = (message: string) => void warnings.push(message);
  const customLogger = { ...createLogger('silent'), warn: note, warnOnce: note, error: note };
  const server = { host: '127.0.0.1', port: 0 };
  return { warnings, options: { root, configFile: false, logLevel: 'warn', customLogger, server } };
}

/** Bundles a script as Wrangler does, runs its `test` export in workerd, and returns its output. */
export async function runInWorkerd(script: string, compatibilityDate: string) {
  const outdir = join(APP, `${script}-${compatibilityDate}`);
  const { warnings } = await esbuild.build({
    entryPoints: { main: join(APP, script) },
    outdir,
    bundle: true,
    format: 'esm',
    conditions: ['workerd', 'worker', 'browser'],
    loader: { '.wasm': 'copy' },
  });
  expect(warnings).toEqual([]);

  const binaries = readdirSync(outdir).filter((file) => file.endsWith('.wasm'));
  const modules = [
    '(name = "main.js", esModule = embed "main.js")',
    ...binaries.map((file) => `(name = "${file}", wasm = embed "${file}")`),
  ];
  const worker = `(modules = [${modules}], compatibilityDate = "${compatibilityDate}")`;
  writeFileSync(
    join(outdir, 'config.capnp'),
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "main", worker = ${worker})]);`,
  );
  return run(outdir, [tool('workerd'), 'test', 'config.capnp']);
}
