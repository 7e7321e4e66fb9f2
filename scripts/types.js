// Writes the type declarations. TypeScript takes a declaration's kind of module from the nearest
// package.json, so the CommonJS build gets a copy of them under one of its own.
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { runOrExit } from './shell.js';

for (const folder of ['dist/types', 'dist/types-cjs']) {
  rmSync(folder, { recursive: true, force: true });
}
runOrExit('tsc -p tsconfig.build.json');
cpSync('dist/types', 'dist/types-cjs', { recursive: true });
writeFileSync('dist/types-cjs/package.json', '{ "type": "commonjs" }\n');
