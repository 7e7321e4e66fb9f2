/** The lab's inversions of one seeded polynomial, cut down to what the figures draw. */
import type { ChainMethod, InversionMethod, Lab } from 'bike-wasm/lab';
import { timeBatch } from '../../bench/timing.ts';

/** Names the polynomial to invert: h0 of a seeded key. */
export interface Subject {
  r: number;
  d: number;
  seed: number;
}

/** The most rows and columns of a picture that stacks polynomials. */
const MAX_ROWS = 200;
const MAX_COLUMNS = 160;
/** A row of a chain shows this many coefficients, from the constant term on. */
const CHAIN_COLUMNS = 64;

export const polynomialOf = (lab: Lab, { r, d, seed }: Subject) =>
  lab.encode({ r, polynomial: lab.randomKey({ r, d, seed }).h0 });

/** Stacks polynomials as rows of shades. Where a cell holds many bits, it shows their density. */
function stack(length: number, rows: Uint8Array[]) {
  const columns = Math.min(length, MAX_COLUMNS);
  const bitsPerCell = length / columns;
  const shades = new Uint8Array(rows.length * columns);
  rows.forEach((bytes, row) => {
    const ones = new Uint16Array(columns);
    for (let i = 0; i < length; i++) {
      (ones[(i / bitsPerCell) | 0] as number) += ((bytes[i >> 3] as number) >> (i & 7)) & 1;
    }
    const shade = (n: number) => Math.min(255, 290 * (n / bitsPerCell) ** 0.35);
    shades.set(Array.from(ones, shade), row * columns);
  });
  return { columns, shades };
}

export type Stack = ReturnType<typeof stack>;

/** The check that ends every method. */
function multiplyBack(lab: Lab, r: number, a: Uint8Array, steps: { inverse?: Uint8Array }[]) {
  const inverse = steps.at(-1)?.inverse as Uint8Array;
  return { r, a, inverse, product: lab.multiply({ r, a, b: inverse }) };
}

export type Proof = ReturnType<typeof multiplyBack>;

export function traceChain(lab: Lab, subject: Subject, method: ChainMethod) {
  const { r } = subject;
  const a = polynomialOf(lab, subject);
  const links = [...lab.inversionSteps({ r, polynomial: a, method })].filter(
    (s) => s.kind === 'link',
  );
  const values = [a, ...links.map((link) => link.polynomial)];
  const { factors, remainder, multiplications } = lab.inversionPlan({ r, method });
  return {
    ...{ method, links, values, factors, remainder, multiplications },
    moved: links.map(({ left, k }) => lab.square({ r, polynomial: values[left] as Uint8Array, k })),
    stack: stack(Math.min(r, CHAIN_COLUMNS), values),
    proof: multiplyBack(lab, r, a, links),
  };
}

export function traceDivsteps(lab: Lab, subject: Subject) {
  const { r } = subject;
  const a = polynomialOf(lab, subject);
  const stepSize = 2 * r <= MAX_ROWS ? 1 : 64;
  const stride = Math.ceil((2 * r) / stepSize / MAX_ROWS);
  const options = { r, polynomial: a, method: 'divsteps', stepSize, stride } as const;
  const states = [...lab.inversionSteps(options)].filter((state) => state.kind === 'divsteps');
  const stackOf = (name: 'f' | 'g' | 'v' | 'w') =>
    stack(
      r + 1,
      states.map((state) => state[name]),
    );
  return {
    rows: states.map(({ done, delta, controls }) => ({ done, delta, ...controls })),
    stacks: { f: stackOf('f'), g: stackOf('g'), v: stackOf('v'), w: stackOf('w') },
    proof: multiplyBack(lab, r, a, states),
  };
}

export function traceJumps(lab: Lab, subject: Subject, stepSize: number) {
  const { r } = subject;
  const a = polynomialOf(lab, subject);
  const options = { r, polynomial: a, method: 'jump-divsteps', stepSize } as const;
  const states = [...lab.inversionSteps(options)].filter((state) => state.kind === 'jump');
  // Thousands of small arrays are slow to hand to the page, so the entries travel as one.
  const entries = states.flatMap(({ matrix: { u, v, q, w } }) => [u, v, q, w]);
  const matrices = new Uint8Array(entries.reduce((sum, entry) => sum + entry.length, 0));
  let end = 0;
  const nodes = states.map(({ matrix, inverse, kind, ...node }, i) => {
    const offset = end;
    for (const entry of entries.slice(4 * i, 4 * i + 4)) {
      matrices.set(entry, end);
      end += entry.length;
    }
    return { ...node, offset, entryBytes: matrix.u.length };
  });
  return { nodes, matrices, proof: multiplyBack(lab, r, a, states) };
}

export async function timeInversion(lab: Lab, subject: Subject, method: InversionMethod) {
  const options = { r: subject.r, polynomial: polynomialOf(lab, subject), method };
  const { inverse, counts } = lab.invert(options);
  const product = lab.multiply({ r: subject.r, a: options.polynomial, b: inverse });
  const isOne = lab.positions({ r: subject.r, polynomial: product }).join() === '0';
  const microseconds = await timeBatch(() => lab.invert(options));
  return { counts, isOne, times: { invert: microseconds / 1000 } };
}
