import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './package.ts';

/** A file's text, by its path from the root. */
export const readDoc = (path: string) => readFileSync(join(ROOT, path), 'utf8');

/** The JavaScript examples of a page, in order. */
export const examplesOf = (path: string) =>
  Array.from(readDoc(path).matchAll(/```js\n(.*?)```/gs), ([, code]) => code);
