// Bundles each entry point into dist/js. Few files matter: each one adds to the cold start.
import { defineConfig, type Plugin } from 'rolldown';
import { bundledAddon } from './scripts/bundled-addon.ts';
import { bundledLicences } from './scripts/bundled-licences.ts';

// A source map holds each source in full, and the binaries' base64 is of no use in one.
const unmappedBinaries: Plugin = {
  name: 'unmapped-binaries',
  transform: {
    filter: { id: /\.base64\.ts$/ },
    handler: (code) => ({ code, map: { mappings: '' } }),
  },
};

const library = defineConfig({
  input: {
    index: 'bindings/index.ts',
    hybrid: 'bindings/hybrid/index.ts',
    channel: 'bindings/channel/index.ts',
    lab: 'bindings/lab/index.ts',
  },
  platform: 'neutral',
  // The libraries of the hybrid and the lab are bundled: without a bundler, a page would need an
  // import map to find them, and a worker cannot have one.
  resolve: { mainFields: ['module', 'main'] },
  plugins: [bundledLicences(), unmappedBinaries],
  preserveEntrySignatures: 'strict',
  transform: { target: 'es2022' },
  output: {
    dir: 'dist/js',
    cleanDir: true,
    // The annotations let a user's bundler drop what one entry point shares with another unused.
    comments: { annotation: true, jsdoc: false, legal: false },
    chunkFileNames: '[name].js',
    // In files of their own, which an import does not read.
    sourcemap: true,
  },
});

// The command imports the package by its name. Its libraries are bundled, so that a user of the KEM
// installs none of them. Those that plot are in a chunk that loads on demand.
const command = defineConfig({
  input: { 'bike-wasm': 'cli/main.ts' },
  platform: 'node',
  external: [/^bike-wasm($|\/)/, 'canvas'],
  plugins: [bundledAddon(), bundledLicences()],
  output: { dir: 'dist/cli', cleanDir: true, comments: false, chunkFileNames: '[name].js' },
});

// workerd compiles only the .wasm files that a script imports, so those replace the inlined copies.
const workerd = defineConfig({
  ...library,
  plugins: [
    library.plugins,
    {
      name: 'import-wasm-files',
      resolveId(id) {
        const name = /([\w-]+)\.base64\.ts$/.exec(id)?.[1];
        return name ? { id: `../../bindings/generated/${name}.wasm`, external: true } : null;
      },
    },
  ],
  makeAbsoluteExternalsRelative: false,
  output: { ...library.output, dir: 'dist/workerd' },
});

// For hosts whose `require` cannot load an ES module: Jest, and Node before 20.19 and 22.12. The
// conditions `module` and `module-sync` keep the others on dist/js. It can go once Jest can, unasked.
const commonJs = defineConfig({
  ...library,
  output: {
    ...library.output,
    dir: 'dist/cjs',
    format: 'cjs',
    dynamicImportInCjs: false,
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name].cjs',
  },
});

export default [library, workerd, commonJs, command];
