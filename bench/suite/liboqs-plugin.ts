/** For Vite and Rolldown. */
import type { Plugin } from 'vite';

/**
 * `@oqs/liboqs-js` imports each binary by a computed path, which no bundler can follow. This spells
 * the path out for the algorithms that the suite times.
 */
export const liboqsBinaries: Plugin = {
  name: 'liboqs-binaries',
  enforce: 'pre',
  // Its binaries import this only when they run in Node.
  resolveId: (id, importer) =>
    id === 'node:module' && importer?.includes('liboqs-js') ? { id, external: true } : null,
  transform(code, id) {
    const algorithm = /liboqs-js\/src\/algorithms\/kem\/.*\/((?:hqc|ml-kem)-\d+)\.js/.exec(id)?.[1];
    if (!algorithm) return null;
    const binary = `'../../../../dist/${algorithm}.min.js'`;
    return { code: code.replace('import(modulePath)', `import(${binary})`), map: null };
  },
};
