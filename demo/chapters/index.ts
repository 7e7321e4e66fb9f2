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
// Pages that work in a worker load the lab too: that is how they learn that WebAssembly is blocked.
const lab = async () => ({ lab: await (await import('bike-wasm/lab')).loadLab() });
const both = async () => ({ ...(await kems()), ...(await lab()) });

// Pages that name the same setting share it.
const SEED = { seed: 'seed' };
const LEVEL = { level: 'level' };
const EXCHANGE = { ...LEVEL, ...SEED, flip: 'flip' };
const DECODING = { ...SEED, decoder: 'decoder' };
const SUBJECT = { ...SEED, size: 'size of the polynomial', r: 'length of the toy' };
const SIMULATION = { ...SEED, decoder: 'simulated decoder' };

export const CHAPTERS: Chapter[] = [
  {
    id: 'exchange',
    name: 'A key exchange',
    pages: [
      {
        id: 'overview',
        name: 'Alice and Bob',
        title: 'Two strangers agree on a secret',
        scene: { ...EXCHANGE, message: 'message' },
        load: loader(() => import('./exchange/overview.tsx'), kems),
      },
      {
        id: 'inside',
        name: 'Inside: L and K',
        title: 'What the ciphertext hides',
        scene: EXCHANGE,
        load: loader(() => import('./exchange/inside.tsx'), both),
      },
    ],
  },
  {
    id: 'codes',
    name: 'Codes by hand',
    pages: [
      {
        id: 'checks',
        name: 'Checks and counters',
        title: 'Errors leave a trail',
        scene: {},
        load: loader(() => import('./codes/checks.tsx'), lab),
      },
      {
        id: 'puzzle',
        name: 'Decode it yourself',
        title: 'Decode it yourself',
        scene: SEED,
        load: loader(() => import('./codes/puzzle.tsx'), lab),
      },
      {
        id: 'eve',
        name: 'Eve’s attack',
        title: 'Why Eve cannot decode',
        scene: SEED,
        load: loader(() => import('./codes/eve.tsx'), lab),
      },
    ],
  },
  {
    id: 'decoding',
    name: 'Decoding',
    pages: [
      {
        id: 'toy',
        name: 'A toy',
        title: 'Many flips at once',
        scene: DECODING,
        load: loader(() => import('./decoding/toy.tsx'), lab),
      },
      {
        id: 'real',
        name: 'The real thing',
        title: 'Two hills and an avalanche',
        scene: { ...DECODING, size: 'level' },
        load: loader(() => import('./decoding/real.tsx'), lab),
      },
      {
        id: 'edge',
        name: 'At the edge',
        title: 'Where decoding breaks',
        scene: { ...DECODING, size: 'level' },
        load: loader(() => import('./decoding/edge.tsx'), lab),
      },
      {
        id: 'constant-time',
        name: 'Constant time',
        title: 'Constant time',
        scene: { ...SEED, size: 'size of the rotation' },
        load: loader(() => import('./decoding/constant-time.tsx'), lab),
      },
    ],
  },
  {
    id: 'inversion',
    name: 'Inversion',
    pages: [
      {
        id: 'squaring',
        name: 'Squaring',
        title: 'Squaring is a shuffle',
        scene: SUBJECT,
        load: loader(() => import('./inversion/squaring.tsx'), lab),
      },
      {
        id: 'chain',
        name: 'Addition chains',
        title: 'A huge power in a few products',
        scene: SUBJECT,
        load: loader(() => import('./inversion/chain.tsx'), lab),
      },
      {
        id: 'divsteps',
        name: 'Divsteps',
        title: 'Euclid, one bit at a time',
        scene: SUBJECT,
        load: loader(() => import('./inversion/divsteps.tsx'), lab),
      },
      {
        id: 'jumps',
        name: 'Jumps',
        title: 'Many divsteps in one jump',
        scene: SUBJECT,
        load: loader(() => import('./inversion/jumps.tsx'), lab),
      },
      {
        id: 'race',
        name: 'The race',
        title: 'Which inversion is fastest?',
        scene: { ...SEED, size: 'level' },
        load: loader(() => import('./inversion/race.tsx'), lab),
      },
      {
        id: 'cost',
        name: 'Choosing r',
        title: 'Some primes are cheaper than others',
        scene: LEVEL,
        load: loader(() => import('./inversion/cost.tsx'), lab),
      },
      {
        id: 'hardware',
        name: 'On an FPGA',
        title: 'The same inversion on a chip',
        scene: LEVEL,
        load: loader(() => import('./inversion/hardware.tsx'), lab),
      },
    ],
  },
  {
    id: 'failures',
    name: 'Failures',
    pages: [
      {
        id: 'rates',
        name: 'How often it fails',
        title: 'How often it fails',
        scene: { ...SIMULATION, effort: 'effort' },
        load: loader(() => import('./failures/rates.tsx'), lab),
      },
      {
        id: 'measured',
        name: 'Splitting',
        title: 'Measured, not extrapolated',
        scene: SIMULATION,
        load: loader(() => import('./failures/measured.tsx'), lab),
      },
      {
        id: 'reuse',
        name: 'One-time keys',
        title: 'Why a key is used only once',
        scene: SEED,
        load: loader(() => import('./failures/reuse.tsx'), lab),
      },
    ],
  },
  {
    id: 'family',
    name: 'The family',
    pages: [
      {
        id: 'schemes',
        name: 'The family',
        title: 'Three schemes became one',
        scene: { ...SEED, ...LEVEL },
        load: loader(() => import('./family/family.tsx'), lab),
      },
    ],
  },
  {
    id: 'browser',
    name: 'Your browser',
    pages: [
      {
        id: 'suite',
        name: 'Your browser',
        title: 'How fast is it in your browser?',
        scene: LEVEL,
        load: loader(() => import('./browser/browser.tsx'), lab),
      },
    ],
  },
];
