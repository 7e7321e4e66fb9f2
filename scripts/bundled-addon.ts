// A Rolldown plug-in that ships the addon with which the command locks files. A bundle cannot hold
// native code, so the package's own builds go beside it, in the layout that its loader expects.
// This can go, with the package, when node:fs can lock a file.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Plugin } from 'rolldown';

const NAME = 'fs-native-extensions';
const BUILDS = ['linux', 'darwin', 'win32'].flatMap((system) =>
  ['x64', 'arm64'].map((processor) => `prebuilds/${system}-${processor}/${NAME}.node`),
);

export const bundledAddon = (): Plugin => ({
  name: 'bundled-addon',
  transform(code, id) {
    if (!id.replaceAll('\\', '/').endsWith(`/${NAME}/binding.js`)) return null;
    const read = (file: string) => readFileSync(join(dirname(id), file));
    const emit = (file: string, source: string | Uint8Array) =>
      this.emitFile({ type: 'asset', fileName: `${NAME}/${file}`, source });
    for (const file of BUILDS) emit(file, read(file));
    // The loader reads only these fields, and publint objects to some of the others.
    const { name, version } = JSON.parse(`${read('package.json')}`);
    emit('package.json', JSON.stringify({ name, version }));
    return code.replace('__filename', `require.resolve('./${NAME}/package.json')`);
  },
});
