// The docs must name every export, types included, and every member of what the loaders return.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';
import { readDoc } from '../support/docs.ts';
import { ROOT } from '../support/package.ts';

const REFERENCE = {
  '.': { source: 'bindings/index.ts', load: 'loadBike', pages: ['using/api.md'] },
  './hybrid': {
    source: 'bindings/hybrid/index.ts',
    load: 'loadHybrid',
    pages: ['using/hybrid.md'],
  },
  './channel': {
    source: 'bindings/channel/index.ts',
    load: 'initiate',
    pages: ['using/channel.md'],
  },
  './lab': { source: 'bindings/lab/index.ts', load: 'loadLab', pages: ['studying/lab-api.md'] },
};

const sources = Object.values(REFERENCE).map(({ source }) => join(ROOT, source));
const program = ts.createProgram(sources, {
  noLib: true,
  types: [],
  module: ts.ModuleKind.Preserve,
});

function exportsOf(source: string) {
  const checker = program.getTypeChecker();
  const module = checker.getSymbolAtLocation(program.getSourceFile(join(ROOT, source)));
  return checker.getExportsOfModule(module).map(({ name }) => name);
}

/** The words that a page sets as code, outside its examples. */
function namesIn(pages: string[]) {
  const prose = pages.map((page) => readDoc(`docs/${page}`).replace(/```.*?```/gs, '')).join('\n');
  return new Set(prose.match(/`[^`]+`/g).flatMap((code) => code.match(/\w+/g) ?? []));
}

test('every path that the package exports is documented', () => {
  const paths = Object.keys(JSON.parse(readDoc('package.json')).exports);
  const pages = readdirSync(join(ROOT, 'docs'), { recursive: true }).filter((file) =>
    file.endsWith('.md'),
  );
  const text = pages.map((page) => readDoc(`docs/${page}`)).join('\n');
  const isListed = (path: string) =>
    path in REFERENCE || text.includes(`\`bike-wasm${path.slice(1)}\``);
  expect(paths.filter((path) => !isListed(path))).toEqual([]);
});

describe.each(Object.entries(REFERENCE))('the reference of %s', (_, { source, load, pages }) => {
  const documented = namesIn(pages);
  const missing = (names: string[]) => names.filter((name) => !documented.has(name));

  test('names every export', async () => {
    const names = exportsOf(source);
    expect(names).toEqual(expect.arrayContaining(Object.keys(await import(join(ROOT, source)))));
    expect(missing(names)).toEqual([]);
  });

  test(`names every member of what ${load} returns`, async () => {
    const loaded = await (await import(join(ROOT, source)))[load]();
    const members = Object.entries(loaded).flatMap(([name, value]) =>
      name === 'hardware' ? [name, ...Object.keys(value)] : name,
    );
    expect(missing(members)).toEqual([]);
  });
});
