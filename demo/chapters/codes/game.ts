/** The puzzle's moves, and what there is to say after each. */
import type { Lab } from 'bike-wasm/lab';
import { plural, range } from '../../ui/format.ts';
import { toggled } from '../../work/counters.ts';
import { afterMoves, inspect, namesOfBits } from './toy.ts';

/** Only a flip whose counter is at least this lowers the number of failing checks. */
const MAJORITY = 2;

/** The reader's own flips, and then those that the counters suggest, for as long as they help. */
export function withHints(lab: Lab, hidden: number[], own: number[]): number[] {
  const { highest, suspect } = inspect(lab, toggled(hidden, own));
  return highest < MAJORITY ? own : withHints(lab, hidden, [...own, suspect]);
}

export function play(lab: Lab, hidden: number[], moves: number[]) {
  const stateAfter = (count: number) => inspect(lab, toggled(hidden, moves.slice(0, count)));
  const state = stateAfter(moves.length);
  const weights = range(moves.length + 1).map((i) => stateAfter(i).failed.length);
  const flipped = afterMoves(moves);
  const clean = flipped.filter((position) => !hidden.includes(position));

  const outcome =
    state.highest >= MAJORITY
      ? 'open'
      : state.failed.length > 0
        ? 'stuck'
        : flipped.join() === hidden.join()
          ? 'decoded'
          : 'misled';
  const truth = `Hidden: ${namesOfBits(hidden)}.${clean.length ? ` Flipped though clean: ${namesOfBits(clean)}.` : ''}`;
  const outlook = {
    open: `The highest counter is ${state.highest}. Pick a column to flip it, or step forward for a hint.`,
    stuck: `Stuck: no counter is above 1, so any one flip makes things worse. ${truth}`,
    decoded: 'Every check passes: you found the error.',
    misled: `Every check passes, but for the wrong error, which has the same syndrome. ${truth}`,
  }[outcome];
  const lastMove = moves.length
    ? `Flipping bit ${moves.at(-1)} took the failing checks from ${weights.at(-2)} to ${weights.at(-1)}.`
    : `Somewhere ${plural(hidden.length, 'bit is', 'bits are')} wrong, and ${plural(state.failed.length, 'check fails', 'checks fail')}.`;
  return { state, weights, flipped, outcome, sentence: `${lastMove} ${outlook}` } as const;
}
