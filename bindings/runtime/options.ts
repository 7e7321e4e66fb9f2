/** Checks of option objects and their values, for every entry point. */
import { BikeError } from './errors.ts';

/** Names a value's type without showing the value, which may be a secret. */
export function typeName(value: unknown): string {
  if (value === null) return 'null';
  if (typeof value !== 'object') return typeof value;
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

/** Shows a value that should have been a setting. A long string may be a misplaced secret. */
export function show(value: unknown): string {
  if (typeof value === 'string' && value.length <= 24) return `'${value}'`;
  return typeof value === 'number' || typeof value === 'boolean' ? `${value}` : typeName(value);
}

/** Refuses anything but an object with known keys, so that a misspelt option is never ignored. */
export function checkOptions(caller: string, options: unknown, known: readonly string[]): void {
  const wanted = () => `${caller} takes the options { ${known.join(', ')} }`;
  if (typeName(options) !== 'Object') {
    throw new BikeError('INVALID_TYPE', `${wanted()}, got ${typeName(options)}`);
  }
  for (const key of Object.keys(options as object)) {
    if (!known.includes(key)) {
      throw new BikeError('INVALID_PARAMETER', `${wanted()}, got ${show(key)}`);
    }
  }
}

/** Returns `value` if it is one of the choices. */
export function checkChoice<const T>(name: string, value: unknown, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  const wanted = choices.map(show).join(', ');
  throw new BikeError('INVALID_PARAMETER', `${name} must be one of ${wanted}, got ${show(value)}`);
}

/** Returns `value` if it is an integer from `min` to `max`. */
export function checkInteger(name: string, value: unknown, min: number, max: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) {
    return value;
  }
  const wanted = `an integer from ${min} to ${max}`;
  throw new BikeError('INVALID_PARAMETER', `${name} must be ${wanted}, got ${show(value)}`);
}

/** Returns `value` if it is a number from `min` to `max`. */
export function checkNumber(name: string, value: unknown, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  const wanted = `a number from ${min} to ${max}`;
  throw new BikeError('INVALID_PARAMETER', `${name} must be ${wanted}, got ${show(value)}`);
}

/** Refuses what follows `encapsulate`'s public key: other libraries take their randomness there. */
export function checkLoneArgument(extra: readonly unknown[]): void {
  if (extra.length === 0) return;
  throw new BikeError(
    'INVALID_PARAMETER',
    `encapsulate takes only a public key, got ${extra.length + 1} arguments; ` +
      "it draws its own randomness (for known answers, see bike-wasm's encapsulateForTesting)",
  );
}
