// Finds the Markdown links that lead nowhere. Links to the web are not followed.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import Slugger from 'github-slugger';
import { partsOf } from '../support/docs.ts';
import { filesIn } from '../support/package.ts';

const partsOfFile = (file: string, ...types: string[]) =>
  partsOf(readFileSync(file, 'utf8'), ...types);

/** The anchors that GitHub and npm give to a page's headings. */
function anchorsOf(file: string) {
  const slugger = new Slugger();
  const plain = ({ tokens, text }) => tokens?.map(plain).join('') ?? text;
  return partsOfFile(file, 'heading').map((heading) => slugger.slug(plain(heading)));
}

function isAlive(root: string, page: string, href: string) {
  if (URL.canParse(href)) return true;
  const [path, anchor] = href.split('#').map(decodeURIComponent);
  const target = path ? join(root, dirname(page), path) : join(root, page);
  if (relative(root, target).startsWith('..') || !existsSync(target)) return false;
  return !anchor || !target.endsWith('.md') || anchorsOf(target).includes(anchor);
}

/** Each dead link of the pages under `root`, as "page: link". */
export const deadLinks = (root: string) =>
  filesIn(root, /\.md$/).flatMap((page) =>
    partsOfFile(join(root, page), 'link', 'image')
      .filter(({ href }) => !isAlive(root, page, href))
      .map(({ href }) => `${page}: ${href}`),
  );
