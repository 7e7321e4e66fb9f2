/** A page's parameters, as its link gives them. */
import { MAX_SEED } from '../parameters.ts';
import { createStore } from '../ui/store.ts';
import { addressWith, type Changes } from './address.ts';
import { navigate } from './history.ts';

const wholeNumber = (text: string, min: number, max: number) =>
  /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max ? Number(text) : undefined;

function wholeNumbers(text: string, limit: number): number[] | undefined {
  const values = text ? text.split('.').map((part) => wholeNumber(part, 0, limit - 1)) : [];
  return values.every((value) => value !== undefined) ? values : undefined;
}

const shortened = (text: string) => (text.length > 40 ? `${text.slice(0, 40)}…` : text);

/**
 * A page reads all its parameters each time that it renders. A bad value gives the default, and
 * the shell then lists it in a notice, along with any parameter that nothing read.
 */
export class Link {
  readonly path: string;
  readonly #query: URLSearchParams;
  readonly #read = new Set<string>();
  readonly #refused = new Map<string, string>();
  /** A refusal may come late: the range of a step can hang on a worker's answer. */
  readonly refusals = createStore(0);

  constructor(path: string, query: string) {
    this.path = path;
    this.#query = new URLSearchParams(query);
  }

  /** `parse` refuses a value by returning `undefined`; `wanted` completes "it must be ...". */
  read<T>(name: string, fallback: T, wanted: string, parse: (text: string) => T | undefined): T {
    this.#read.add(name);
    const text = this.#query.get(name);
    if (text === null) return fallback;
    const value = parse(text);
    if (value === undefined) {
      this.#refused.set(name, `${name} must be ${wanted}, not “${shortened(text)}”`);
      this.refusals.set(this.#refused.size);
    }
    return value ?? fallback;
  }

  choice<T extends string | number>(name: string, values: readonly T[], fallback?: T): T {
    return this.read(name, fallback ?? (values[0] as T), `one of ${values.join(', ')}`, (text) =>
      values.find((value) => `${value}` === text.toLowerCase()),
    );
  }

  integer<F extends number | undefined>(name: string, fallback: F, min: number, max: number) {
    return this.read<number | F>(name, fallback, `a whole number from ${min} to ${max}`, (text) =>
      wholeNumber(text, min, max),
    );
  }

  /** Up to `most` numbers below `limit`, with dots between them. */
  list(name: string, fallback: number[], limit: number, most: number): number[] {
    return this.read(name, fallback, `at most ${most} numbers below ${limit}`, (text) => {
      const values = wholeNumbers(text, limit);
      return values && values.length <= most ? values : undefined;
    });
  }

  /** Different numbers below `limit`, in rising order: from `fewest` to `most` of them. */
  positions(name: string, limit: number, fewest: number, most = fewest): number[] | undefined {
    const amount = fewest === most ? most : `${fewest} to ${most}`;
    return this.read(name, undefined, `${amount} rising numbers below ${limit}`, (text) => {
      const values = wholeNumbers(text, limit) ?? [];
      const rising = values.every((value, i) => value > (values[i - 1] ?? -1));
      return rising && values.length >= fewest && values.length <= most ? values : undefined;
    });
  }

  seed(): number {
    return this.integer('seed', 1, 0, MAX_SEED);
  }

  /** What was wrong with the link, once the page has rendered. */
  problems(): string[] {
    const unknown = [...new Set(this.#query.keys())].filter((name) => !this.#read.has(name));
    const unused = unknown.map((name) => `this page has no setting “${shortened(name)}”`);
    return [...this.#refused.values(), ...unused];
  }

  /** The parameters that the page has read and accepted. */
  given(): Record<string, string> {
    const good = (name: string) => this.#read.has(name) && !this.#refused.has(name);
    const names = [...this.#query.keys()].filter(good);
    return Object.fromEntries(names.map((name) => [name, this.#query.get(name) ?? '']));
  }

  /** Moves to this link with some changes, and without whatever was wrong in it. */
  set(changes: Changes, gesture?: string): void {
    navigate(addressWith(this.path, this.given(), changes), gesture);
  }

  /** Moves to this page with these parameters alone. */
  reset(parameters: Changes): void {
    navigate(addressWith(this.path, {}, parameters));
  }
}
