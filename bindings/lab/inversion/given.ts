/** The checks of a decomposition that a caller gives, in place of a method's own search. */
import { LAB_MAX_LINKS } from '../../generated/lab.ts';
import { BikeError } from '../../runtime/errors.ts';
import { checkInteger, checkOptions } from '../../runtime/options.ts';
import { planChain } from './chains.ts';
import { type Decomposition, findShortChain, floorLog2, largerPart } from './decompositions.ts';

/** r - 2 = the product of the factors + the remainder. */
export interface GivenDecomposition {
  factors: readonly number[];
  /** 0 by default, and always for CEA. For TYT it has no more bits than the first factor. */
  remainder?: number | undefined;
  /**
   * SAC only: a rising addition chain from 1 to the first factor, through the remainder. Without it,
   * one is searched for.
   */
  shortChain?: readonly number[] | undefined;
}

const refusal = (message: string) => new BikeError('INVALID_PARAMETER', message);

function readList(name: string, list: unknown, max: number): number[] {
  if (!Array.isArray(list) || list.length === 0 || list.length > LAB_MAX_LINKS) {
    throw refusal(`${name} must be an array of 1 to ${LAB_MAX_LINKS} integers`);
  }
  return Array.from(list, (entry, i) => checkInteger(`${name}[${i}]`, entry, 1, max));
}

function readShortChain(given: unknown, end: number, remainder: number): number[] {
  const route = `from 1 to the first factor, ${end}${remainder > 0 ? `, through ${remainder}` : ''}`;
  if (given === undefined) {
    const found = findShortChain(end, remainder);
    if (found) return found;
    throw refusal(`SAC's search has no chain ${route}; give one as shortChain`);
  }
  const chain = readList('shortChain', given, end);
  const rises = chain.every((member, i) => member > (chain[i - 1] ?? 0));
  if (!rises || chain[0] !== 1 || chain.at(-1) !== end || ![0, ...chain].includes(remainder)) {
    throw refusal(`shortChain must rise ${route}, got ${chain.join(', ')}`);
  }
  const stray = chain.slice(1).find((member) => !largerPart(chain, member));
  if (stray) throw refusal(`${stray} in shortChain is not the sum of two of its members`);
  return chain;
}

/** Returns a checked copy, or nothing if none was given. */
export function readDecomposition(
  r: number,
  method: string,
  given: GivenDecomposition | undefined,
): Decomposition | undefined {
  if (given === undefined) return undefined;
  if (method !== 'cea' && method !== 'tyt' && method !== 'sac') {
    throw refusal(`a decomposition needs the method 'cea', 'tyt' or 'sac', got '${method}'`);
  }
  const known = ['factors', 'remainder', ...(method === 'sac' ? ['shortChain'] : [])];
  checkOptions(`the decomposition of '${method}'`, given, known);
  const factors = readList('factors', given.factors, r - 2);
  const remainder = checkInteger('remainder', given.remainder ?? 0, 0, r - 2);
  const total = factors.reduce((product, factor) => product * factor) + remainder;
  if (total !== r - 2) {
    const sum = `${factors.join(' * ')} + ${remainder}`;
    throw refusal(`the decomposition must come to r - 2 = ${r - 2}, but ${sum} is ${total}`);
  }

  const [first = 1] = factors;
  if (method === 'cea' && remainder > 0) {
    throw refusal(`CEA takes no remainder, got ${remainder}; TYT and SAC do`);
  }
  if (method === 'tyt' && floorLog2(remainder) > floorLog2(first)) {
    const rule = "TYT's remainder may have no more bits than the first factor";
    throw refusal(`${rule}, got ${remainder} and ${first}; put the longest factor first`);
  }
  const decomposition: Decomposition = { factors, remainder };
  if (method === 'sac')
    decomposition.shortChain = readShortChain(given.shortChain, first, remainder);

  const { length } = planChain(r, method, decomposition).links;
  if (length > LAB_MAX_LINKS) {
    throw refusal(`the decomposition makes ${length} links, and the most is ${LAB_MAX_LINKS}`);
  }
  return decomposition;
}
