/** The words of a decoding. All of them are worked out from the frames that the figure draws. */
import type { StepKind } from 'bike-wasm/lab';
import { count, listOf, plural } from '../../ui/format.ts';
import type { Frame, Trace } from '../../work/decoding.ts';
import { DECODER_NAMES } from './decoders.ts';

function mean(bins: number[]): string {
  const total = bins.reduce((sum, n) => sum + n, 0);
  return (bins.reduce((sum, n, counter) => sum + n * counter, 0) / total).toFixed(1);
}

/** The steps that flip bit after bit, so that each flip changes the counters of those to come. */
const SERIAL: StepKind[] = ['sweep', 'paired-sweep', 'revisit-marked', 'revisit-error'];

/** When the counters and checks that are drawn were as they are drawn. */
export function momentOf({ step, candidates }: Frame): string {
  if (!step) return 'At the start';
  if (SERIAL.includes(step.kind)) return 'Before the sweep, which changes them';
  return candidates ? 'Faint ones may not flip' : 'As the step saw them';
}

/** The entries of the map's legend. Black and gray exist only in some steps. */
export function fatesOf({ missed, right, wrong, black, gray }: Frame) {
  const fates: [swatch: string, name: string, positions: number[]][] = [
    ['orange ring', 'still missed', missed],
    ['blue dot', 'rightly flipped', right],
    ['red diamond', 'wrongly flipped', wrong],
    ['black', 'black', black],
    ['gray', 'gray', gray],
  ];
  return fates
    .filter(([, , list], i) => i < 3 || list.length > 0)
    .map(([swatch, name, list]): [string, string] => [swatch, `${count(list.length)} ${name}`]);
}

function action({ black, gray }: Frame, step: NonNullable<Frame['step']>): string {
  const reach = `whose counter reaches ${step.threshold}`;
  const look = (colour: string, list: number[], flip: string) =>
    list.length
      ? `Look again at the ${plural(list.length, `${colour} bit`)}, and ${flip} any ${reach}.`
      : `No bit is ${colour}, so none gets a second look.`;
  const actions: Record<StepKind, string> = {
    flip: `Flip every bit ${reach}.`,
    mark: `Flip every bit ${reach} and mark it black${gray.length ? `; mark ${plural(gray.length, 'near miss', 'near misses')} gray` : ''}.`,
    black: look('black', black, 'flip back'),
    gray: look('gray', gray, 'flip'),
    backflip: `Flip every bit ${reach}, and undo the flips whose time is up.`,
    pick: `Flip just one bit ${reach}.`,
    sweep: `Visit the bits in turn, and flip at once any ${reach}.`,
    'paired-sweep': `Visit both halves together, and flip at once any bit ${reach}.`,
    'revisit-marked': `Revisit the marked bits one by one, and flip any ${reach}.`,
    'revisit-error': `Revisit the flipped bits one by one, and flip back any ${reach}.`,
    random: `Search the failing checks for one bit ${reach}.`,
  };
  return `${step.restart ? 'Undo every flip and start over. ' : ''}${actions[step.kind]}`;
}

/** How the legend's right and wrong flips change from one frame to another. */
function effect(before: Frame, after: Frame): string {
  const flipsOnlyIn = (frame: Frame, other: Frame) =>
    listOf(
      (['right', 'wrong'] as const).map((fate) => {
        const others = new Set(other[fate]);
        const { length } = frame[fate].filter((position) => !others.has(position));
        return length && plural(length, `${fate} flip`);
      }),
    );
  const [made, undone] = [flipsOnlyIn(after, before), flipsOnlyIn(before, after)];
  if (!made && !undone) return 'Nothing changes.';
  const changes = [made && `makes ${made}`, undone && `takes back ${undone}`].filter(Boolean);
  return `That ${changes.join(', and ')}; failing checks go from ${count(before.weight)} to ${count(after.weight)}.`;
}

const errorsLeft = ({ wrong, missed }: Frame) => wrong.length + missed.length;

/** The sentence for a step, which may be past this decoder's last while another goes on. */
export function narrate({ frames, t, r }: Trace, step: number): string {
  const last = frames.length - 1;
  const [start, frame] = [frames[0], frames[Math.min(step, last)]] as [Frame, Frame];
  const left = errorsLeft(frame);
  const failure = `The decoder has failed, with ${plural(left, 'bit')} still wrong.`;
  if (step > last)
    return `It stopped after ${plural(last, 'step')}. ${left ? failure : 'Decoded.'}`;
  if (!frame.step) {
    const { errors, clean } = frame.histogram;
    const stuck = last === 0 ? ' This decoder finds no bit to flip, and fails.' : '';
    return `${plural(t, 'error hides', 'errors hide')} among ${count(2 * r)} bits, and ${count(frame.weight)} of ${count(r)} checks fail. An error’s counter averages ${mean(errors)}, a clean bit’s ${mean(clean)}.${stuck}`;
  }
  const before = frame.step.restart ? start : (frames[step - 1] as Frame);
  if (left === 0 && errorsLeft(before) === 0) {
    return 'Nothing is left to fix, but the step runs anyway: stopping early would show how hard the error was.';
  }
  const ending = left === 0 ? 'Decoded.' : step === last ? failure : '';
  return `${action(frame, frame.step)} ${effect(before, frame)} ${ending}`.trim();
}

/** The sentence over two decoders. */
export function narratePair(traces: Trace[], step: number): string {
  const errors = plural(traces[0]?.t ?? 0, 'error');
  const stopped = traces.find(({ frames }) => frames.length <= step);
  if (!stopped)
    return `Both decoders get the same key and ${errors}, and take their steps together.`;
  const [name] = DECODER_NAMES[stopped.decoder];
  return `${name} has stopped, and the other decoder goes on alone with the same ${errors}.`;
}
