/** Turns the text of options into values. The library checks their ranges. */
import { InvalidArgumentError, Option } from 'commander';

/** Takes 1e6 and 1_000_000 too. */
export function number(text: string): number {
  const value = Number(text.replaceAll('_', ''));
  if (text.trim() === '' || !Number.isFinite(value)) {
    throw new InvalidArgumentError('It must be a number.');
  }
  return value;
}

/** For an option that is repeated, or has several values, with commas or spaces between them. */
export const numbers = (text: string, earlier: number[] = []) => [
  ...earlier,
  ...text.split(',').map(number),
];

export const numberFrom = (min: number, max: number) => (text: string) => {
  const value = number(text);
  if (value >= min && value <= max) return value;
  throw new InvalidArgumentError(`It must be from ${min} to ${max}.`);
};

export const levelOption = (description: string) =>
  new Option('--level <1|3|5>', description).argParser(number);

export const versionOption = (versions: readonly string[]) =>
  new Option('--version <version>', "of BIKE's specification").choices(versions).default('5.1');

export const backendOption = () =>
  new Option('--backend <build>', 'the fastest by default').choices(['simd128', 'scalar']);
