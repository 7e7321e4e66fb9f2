import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { ROOT } from './package.ts';

/** A file's text, by its path from the root. */
export const readDoc = (path: string) => readFileSync(join(ROOT, path), 'utf8');

/** The parts of a Markdown text, at any depth, whose type is among `types`. */
export function partsOf(markdown: string, ...types: string[]) {
  const parts = [];
  marked.walkTokens(marked.lexer(markdown), (part) => {
    if (types.includes(part.type)) parts.push(part);
  });
  return parts;
}

/** The examples of a page, in order. */
export const examplesOf = (path: string, language = 'js'): string[] =>
  partsOf(readDoc(path), 'code')
    .filter(({ lang }) => lang === language)
    .map(({ text }) => `${text}\n`);

/** The name that an example gives itself in its first line, if it is one file of a program. */
export const fileNameOf = (example: string) => /^\/\/ (\S+\.[cm]?js)\n/.exec(example)?.[1];
