// A Rolldown plug-in that ships the licence of each package whose code is in the bundle.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'rolldown';

/** Given a `name` rather than a `fileName`, the bundler keeps several such files apart. */
export const bundledLicences = (
  target: { fileName: string } | { name: string } = { fileName: 'LICENSES.txt' },
): Plugin => ({
  name: 'bundled-licences',
  generateBundle(_, bundle) {
    const ids = Object.values(bundle).flatMap((file) =>
      file.type === 'chunk' ? file.moduleIds : [],
    );
    const folders = ids.flatMap(
      (id) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? [],
    );
    const notices = [...new Set(folders)].sort().map((folder) => {
      const read = (file: string) => readFileSync(join(folder, file), 'utf8');
      const { name, version, license } = JSON.parse(read('package.json'));
      const texts = readdirSync(folder)
        .filter((file) => /^licen[cs]e/i.test(file))
        .map(read);
      return [`== ${name} ${version} (${license})`, ...texts].join('\n\n');
    });
    this.emitFile({ type: 'asset', ...target, source: notices.join('\n\n') });
  },
});
