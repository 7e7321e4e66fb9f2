/** The block lengths that the lab takes, and those that suit BIKE. */
import { BikeError } from '../../runtime/errors.ts';
import { checkInteger, checkOptions } from '../../runtime/options.ts';

/** The largest prime whose positions fit in 16 bits. */
export const MAX_R = 65521;

/** The distinct prime factors of n, in rising order. */
function primeFactors(n: number): number[] {
  for (let p = 2; p * p <= n; p++) {
    if (n % p === 0) return [...new Set([p, ...primeFactors(n / p)])];
  }
  return n > 1 ? [n] : [];
}

/** 2^k mod r. Products are exact for any r below 2^26. */
export function powerOfTwo(k: number, r: number): number {
  if (k === 0) return 1;
  const root = powerOfTwo(Math.floor(k / 2), r);
  return (root * root * (1 + (k % 2))) % r;
}

/**
 * Whether r is a prime with 2 as a primitive root, for r below 2^26. Then x^r - 1 has only two
 * irreducible factors, and every polynomial of odd weight but all-ones has an inverse.
 */
export function isBikePrime(r: number): boolean {
  checkInteger('r', r, 0, 2 ** 26 - 1);
  if (r < 3 || primeFactors(r)[0] !== r) return false;
  return primeFactors(r - 1).every((p) => powerOfTwo((r - 1) / p, r) !== 1);
}

/** Returns `value` if it is a prime from 3 to {@link MAX_R}. */
export function checkBlockLength(value: unknown): number {
  const r = checkInteger('r', value, 3, MAX_R);
  const [factor] = primeFactors(r);
  if (factor === r) return r;
  throw new BikeError('INVALID_PARAMETER', `r must be a prime, got ${r}, a multiple of ${factor}`);
}

/** Refuses unknown options, and returns the checked r. */
export function readBlockLength(caller: string, options: { r: number }, others: readonly string[]) {
  checkOptions(caller, options, ['r', ...others]);
  return checkBlockLength(options.r);
}
