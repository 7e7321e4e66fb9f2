/** The table of contents. A page's code is fetched when it is first opened. */
import { type ComponentType, h } from 'preact';
import type { Chapter, PageProps } from '../shell/pages.ts';

/** A page whose component takes more than the link: `needs` gives the rest of its props. */
function loader<Needs extends object>(
  code: () => Promise<{ default: ComponentType<PageProps & Needs> }>,
  needs: () => Promise<Needs>,
) {
  return async () => {
    const [{ default: View }, ready] = await Promise.all([code(), needs()]);
    return (props: PageProps) => h(View, { ...props, ...ready });
  };
}

const kems = async () => ({ kems: await (await import('./exchange/run.ts')).loadKems() });
const lab = async () => ({ lab: await (await import('bike-wasm/lab')).loadLab() });
const both = async () => ({ ...(await kems()), ...(await lab()) });

export const CHAPTERS: Chapter[] = [
  {
    id: 'exchange',
    name: 'A key exchange',
    pages: [
      {
        id: 'overview',
        name: 'Alice and Bob',
        title: 'Two strangers agree on a secret',
        load: loader(() => import('./exchange/overview.tsx'), kems),
      },
      {
        id: 'inside',
        name: 'Inside: L and K',
        title: 'What the ciphertext hides',
        load: loader(() => import('./exchange/inside.tsx'), both),
      },
    ],
  },
];
