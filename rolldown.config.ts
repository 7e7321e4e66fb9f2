// Bundles each entry point into dist/js. Few files matter: each one adds to the cold start.
import { defineConfig } from 'rolldown';
import { bundledAddon } from './scripts/bundled-addon.ts';
import { bundledLicences } from './scripts/bundled-licences.ts';

const library = defineConfig({
  input: {
    index: 'bindings/index.ts',
    hybrid: 'bindings/hybrid/index.ts',
    lab: 'bindings/lab/index.ts',
  },
  platform: 'neutral',
  // The libraries of the hybrid and the lab are bundled: without a bundler, a page would need an
  // import map to find them, and a worker cannot have one.
  resolve: { mainFields: ['module', 'main'] },
  plugins: [bundledLicences()],
  preserveEntrySignatures: 'strict',
  transform: { target: 'es2022' },
  output: { dir: 'dist/js', cleanDir: true, comments: false, chunkFileNames: '[name].js' },
});

// The command imports the package by its name. Its plotting libraries are bundled into a chunk that
// loads on demand: as dependencies they would add sixty packages to every install of the KEM.
const command = defineConfig({
  input: { 'bike-wasm': 'cli/main.ts' },
  platform: 'node',
  external: [/^bike-wasm($|\/)/, 'commander', 'canvas'],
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

export default [library, workerd, command];
