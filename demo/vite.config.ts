import { fileURLToPath } from 'node:url';
import { defineConfig, mergeConfig, type Plugin, type UserConfig } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';

const source = (path: string) => fileURLToPath(new URL(`../bindings/${path}`, import.meta.url));

const site: UserConfig = {
  base: './',
  resolve: {
    alias: [
      { find: /^bike-wasm$/, replacement: source('index.ts') },
      { find: /^bike-wasm\/(\w+)$/, replacement: source('$1') },
    ],
  },
  build: { license: { fileName: 'licenses.md' } },
};

/** The single file lies beside the site, so it needs a name of its own. */
const renamePage: Plugin = {
  name: 'rename-page',
  enforce: 'post',
  generateBundle(_, { 'index.html': page }) {
    if (page) page.fileName = 'bike.html';
  },
};

const singleFile: UserConfig = {
  plugins: [viteSingleFile(), renamePage],
  // A page on disk may not start a worker from another file.
  resolve: { alias: [{ find: /\?worker$/, replacement: '?worker&inline' }] },
  build: { emptyOutDir: false },
};

export default defineConfig(({ mode }) =>
  mode === 'single' ? mergeConfig(site, singleFile) : site,
);
