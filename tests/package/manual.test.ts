// The manual's links lead somewhere, and its JavaScript runs and prints what its comments say.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { examplesOf, fileNameOf } from '../support/docs.ts';
import { temporaryFolder } from '../support/folder.ts';
import { filesIn, ROOT, run } from '../support/package.ts';
import { deadLinks } from './links.ts';

test("no link in the repository's Markdown is dead", () => {
  expect(deadLinks(ROOT)).toEqual([]);
});

test('a link to a missing file, a missing heading or the world outside is dead', () => {
  const folder = temporaryFolder();
  const page = `# A \`title\`, *here*

| [good](#a-title-here) | [bad](#a-title) |
| --- | --- |
| [good](https://example.com/x) | ![bad](x.png) [bad](..) |

[good](a.md#a-title-here) \`[code](b.md)\``;
  writeFileSync(join(folder, 'a.md'), page);
  expect(deadLinks(folder)).toEqual(['a.md: #a-title', 'a.md: x.png', 'a.md: ..']);
});

const EXAMPLES = filesIn(ROOT, /\.md$/).flatMap((page) =>
  examplesOf(page).map((code, i) => ({ page, number: i + 1, code })),
);

/** A comment of only numbers, booleans and brackets after `console.log` is the line it prints. */
const PROMISE = /console\.log\(.*\); \/\/ ((?:true|false|[-\d.,[\] ])+)$/gm;

function runExample(code: string, ...options: string[]) {
  const folder = temporaryFolder();
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/bike-wasm'), 'junction');
  writeFileSync(join(folder, 'example.mjs'), code);
  return run(folder, [process.execPath, ...options, 'example.mjs'], { FORCE_COLOR: '0' });
}

describe('an example', () => {
  test.each(EXAMPLES.filter(({ code }) => !fileNameOf(code)))(
    'runs in Node: $page, number $number',
    ({ code }) => {
      const squeezed = (line: string) => line.replaceAll(' ', '');
      const printed = runExample(code).split('\n').map(squeezed);
      for (const [, promised] of code.matchAll(PROMISE)) {
        expect(printed).toContain(squeezed(promised));
        printed.splice(0, printed.indexOf(squeezed(promised)) + 1);
      }
    },
  );

  // These need a page, a server or Jest, and tests/package/hosts runs them there.
  test.each(EXAMPLES.filter(({ code }) => fileNameOf(code)))(
    'that is one file of a program parses: $page, number $number',
    ({ code }) => expect(() => runExample(code, '--check')).not.toThrow(),
  );
});
