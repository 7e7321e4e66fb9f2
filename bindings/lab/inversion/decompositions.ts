/**
 * Searches for the cheapest way to write n = r - 2 as a product and a remainder, under the rules of
 * CEA, TYT and SAC. A cost is a number of multiplications.
 */

/** r - 2 = the product of the factors + the remainder. */
export interface Decomposition {
  factors: number[];
  remainder: number;
  /** SAC only: an addition chain for the first factor. It passes through the remainder. */
  shortChain?: number[];
}

interface Priced extends Decomposition {
  cost: number;
}

/** SAC tries every star chain up to this value with at most so many steps that add no bit. */
const SHORT_CHAIN_LIMIT = 256;
const SHORT_CHAIN_SMALL_STEPS = 3;

export const floorLog2 = (n: number) => 31 - Math.clz32(n);

export function weightOf(n: number): number {
  let weight = 0;
  for (let rest = n; rest > 0; rest &= rest - 1) weight++;
  return weight;
}

/** The largest member of a rising addition chain that makes `sum` with some member. */
export const largerPart = (chain: readonly number[], sum: number) =>
  chain.findLast((member) => chain.includes(sum - member));

/** The cost of n by doubling and adding. */
const binaryCost = (n: number) => floorLog2(n) + weightOf(n) - 1;

/** Every way to write n = a b with a and b above 1, in both orders. */
function splitsOf(n: number): [number, number][] {
  const splits: [number, number][] = [];
  for (let a = 2; a * a <= n; a++) if (n % a === 0) splits.push([a, n / a], [n / a, a]);
  return splits;
}

/** At equal cost, the one that is shorter to write. */
const cheaper = (a: Priced, b: Priced) =>
  (b.cost - a.cost || b.factors.length - a.factors.length) < 0 ? b : a;
const unpriced = ({ cost: _, ...decomposition }: Priced): Decomposition => decomposition;
const whole = (n: number): Priced => ({ factors: [n], remainder: 0, cost: binaryCost(n) });

/** `first`, at the given cost, times the cheapest factoring of `rest`. */
function product(first: number, rest: number, cost = binaryCost(first)): Priced {
  const tail = factoring(rest);
  const factors = rest > 1 ? [first, ...tail.factors] : [first];
  return { factors, remainder: 0, cost: cost + tail.cost };
}

const factorings = new Map<number, Priced>();

/** The cheapest factoring of n into any number of factors, n alone included. */
function factoring(n: number): Priced {
  let best = factorings.get(n);
  if (!best) {
    best = splitsOf(n).reduce((least, [a, b]) => cheaper(least, product(a, b)), whole(n));
    factorings.set(n, best);
  }
  return best;
}

/** Chang and others: the cheapest proper factoring, or n itself if it has none. */
export function decomposeCea(n: number): Decomposition {
  const proper = splitsOf(n).map(([a, b]) => product(a, b));
  return unpriced(proper.length > 0 ? proper.reduce(cheaper) : whole(n));
}

/**
 * Takagi, Yoshiki and Takagi, as improved by Li and others. The remainder h is put together from the
 * doubles made for the first factor, so it costs its weight and may not be longer than that factor.
 */
export function decomposeTyt(n: number): Decomposition {
  let best = factoring(n);
  for (let h = 1; floorLog2(h) <= floorLog2(n - h); h++) {
    const extra = weightOf(h);
    if (floorLog2(n - h) + extra >= best.cost) continue;
    if (factoring(n - h).cost + extra >= best.cost) continue;
    for (const [first, rest] of [[n - h, 1] as const, ...splitsOf(n - h)]) {
      if (floorLog2(first) < floorLog2(h)) continue;
      const { factors, cost } = product(first, rest);
      best = cheaper(best, { factors, remainder: h, cost: cost + extra });
    }
  }
  return unpriced(best);
}

/** For each end and each member h, the shortest chain found. h = 0 asks for no member. */
let shortChains: number[][][] | undefined;

function searchShortChains(): number[][][] {
  const found = Array.from({ length: SHORT_CHAIN_LIMIT + 1 }, (): number[][] => []);
  const chain: number[] = [];
  const extend = (end: number) => {
    const byMember = found[end];
    if (!byMember || chain.length - floorLog2(end) > SHORT_CHAIN_SMALL_STEPS) return;
    const length = chain.push(end);
    let copy: number[] | undefined;
    for (let i = 0; i < length; i++) {
      const member = (chain[i] ?? 0) % end;
      if (length < (byMember[member]?.length ?? Infinity)) {
        copy ??= [...chain];
        byMember[member] = copy;
      }
    }
    for (let i = length - 1; i >= 0; i--) extend(end + (chain[i] ?? 0));
    chain.pop();
  };
  extend(1);
  return found;
}

/** The shortest chain that the search knows, to `end` and through `member` unless that is 0. */
export function findShortChain(end: number, member: number): number[] | undefined {
  shortChains ??= searchShortChains();
  return shortChains[end]?.[member === end ? 0 : member];
}

/** Mahmoud: the remainder is a member of the first factor's addition chain, so it costs just one. */
export function decomposeSac(n: number): Decomposition {
  const firsts = Array.from({ length: Math.min(n, SHORT_CHAIN_LIMIT) }, (_, i) => i + 1);
  const candidates = firsts.flatMap((first): Priced[] => {
    const remainder = n % first;
    const shortChain = findShortChain(first, remainder);
    if (!shortChain || (first === 1 && n > 1)) return [];
    const cost = shortChain.length - 1 + Math.sign(remainder);
    return [{ ...product(first, (n - remainder) / first, cost), remainder, shortChain }];
  });
  return unpriced(candidates.reduce(cheaper));
}
