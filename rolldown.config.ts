// Bundles each entry point into dist/js. Few files matter: each one adds to the cold start.
import { defineConfig } from 'rolldown';

export default defineConfig({
  input: {
    index: 'bindings/index.ts',
    lab: 'bindings/lab/index.ts',
  },
  platform: 'neutral',
  // Node's own modules and the package's dependencies stay imports.
  external: (id) => /^(node:|@?[a-z][\w-]*($|\/))/.test(id) && !id.startsWith('bindings/'),
  preserveEntrySignatures: 'allow-extension',
  transform: { target: 'es2022' },
  output: { dir: 'dist/js', cleanDir: true, comments: false, chunkFileNames: '[name].js' },
});
