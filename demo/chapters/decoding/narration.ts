/** One sentence for each frame of a decoding, with its numbers. */
import type { StepKind } from 'bike-wasm/lab';
import { count, plural } from '../../ui/format.ts';
import type { Frame, Trace } from '../../work/decoding.ts';

function mean(bins: number[]): string {
  const total = bins.reduce((sum, n) => sum + n, 0);
  return (bins.reduce((sum, n, counter) => sum + n * counter, 0) / total).toFixed(1);
}

function action({ step, black, gray, span }: Frame): string {
  if (!step) return '';
  const reach = `whose counter reaches ${step.threshold}`;
  if (span > 1) return `${span} more steps, the last at threshold ${step.threshold}.`;
  const actions: Record<StepKind, string> = {
    flip: `Flip every bit ${reach}.`,
    mark: `Flip every bit ${reach} and mark it black${step.gap ? `; mark the ${count(gray.length)} that fall just short gray` : ''}.`,
    black: `Look again at the ${plural(black.length, 'black bit')}, and flip back any ${reach}.`,
    gray: `Look again at the ${plural(gray.length, 'gray bit')}, and flip any ${reach}.`,
    backflip: `Flip every bit ${reach}, and undo the flips whose time is up.`,
    sweep: `Visit the bits in turn, and flip at once any ${reach}.`,
    'paired-sweep': `Visit both halves together, and flip at once any bit ${reach}.`,
    'revisit-marked': `Revisit the marked bits one by one, and flip any ${reach}.`,
    'revisit-error': `Revisit the flipped bits one by one, and flip back any ${reach}.`,
    random: `Search the failing checks for one bit ${reach}.`,
  };
  return `${step.restart ? 'Start over. ' : ''}${actions[step.kind]}`;
}

function effect({ fixed, broken, weight }: Frame, before: Frame): string {
  if (fixed + broken === 0) return 'Nothing changes.';
  const made = broken ? ` and makes ${plural(broken, 'new one')}` : '';
  return `That fixes ${plural(fixed, 'error')}${made}; failing checks go from ${count(before.weight)} to ${count(weight)}.`;
}

export const errorsLeft = ({ wrong, missed }: Frame) => wrong.length + missed.length;

export function narrate({ frames, t, r }: Trace, index: number): string {
  const frame = frames[index] as Frame;
  const before = frames[index - 1];
  if (!before) {
    const { errors, clean } = frame.histogram;
    const stuck = frames.length === 1 ? ' This decoder finds no bit to flip, and fails.' : '';
    return `${plural(t, 'error hides', 'errors hide')} among ${count(2 * r)} bits, and ${count(frame.weight)} of ${count(r)} checks fail. An error’s counter averages ${mean(errors)}, a clean bit’s ${mean(clean)}.${stuck}`;
  }
  const left = errorsLeft(frame);
  if (left === 0 && before.weight === 0) {
    return 'Nothing is left to fix, but the step runs anyway: stopping early would show how hard the error was.';
  }
  const failure = `The decoder has failed, with ${plural(left, 'bit')} still wrong.`;
  const ending = left === 0 ? 'Decoded.' : index === frames.length - 1 ? failure : '';
  return `${action(frame)} ${effect(frame, before)} ${ending}`.trim();
}
