/** Turns the text of options into values. The library checks their ranges. */
import { InvalidArgumentError, Option } from 'commander';

/** Takes 1e6 and 1_000_000 too. */
function decimal(text: string): number {
  const value = Number(text.replaceAll('_', ''));
  if (text.trim() === '' || !Number.isFinite(value)) {
    throw new InvalidArgumentError('It must be a number, such as 1000, 1_000 or 1e3.');
  }
  return value;
}

/** For whole numbers. In much of the world 10.000 is ten thousand, so it is not taken for ten. */
export function number(text: string): number {
  if (/^\s*[1-9]\d{0,2}\.\d{3}\s*$/.test(text)) {
    throw new InvalidArgumentError(`It is ambiguous: write ${text.replace('.', '')}, with no dot.`);
  }
  return decimal(text);
}

/**
 * For an option that is repeated, or has several values, with commas or spaces between them.
 * Commas also group thousands, so a list is refused if it reads as one number of at most `max`.
 */
export const numbersUpTo =
  (max: number) =>
  (text: string, earlier: number[] = []) => {
    const joined = text.replaceAll(',', '');
    if (/^\s*\d{1,3}(,\d{3})+\s*$/.test(text) && Number(joined) <= max) {
      const advice = `write ${joined} for one number, or put spaces between several`;
      throw new InvalidArgumentError(`It is ambiguous: ${advice}.`);
    }
    const parts = text.split(',');
    if (parts.some((part) => /^0\d/.test(part))) {
      throw new InvalidArgumentError('To group digits, write 10_000 or 1e4.');
    }
    return [...earlier, ...parts.map(number)];
  };

export const numberFrom = (min: number, max: number) => (text: string) => {
  const value = decimal(text);
  if (value >= min && value <= max) return value;
  throw new InvalidArgumentError(`It must be from ${min} to ${max}.`);
};

export const levelOption = (description: string) =>
  new Option('--level <1|3|5>', description).argParser(number);

export const versionOption = (versions: readonly string[]) =>
  new Option('--version <version>', "of BIKE's specification").choices(versions).default('5.1');

export const backendOption = () =>
  new Option('--backend <build>', 'the fastest by default').choices(['simd128', 'scalar']);
