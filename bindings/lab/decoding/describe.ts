/** Says in words which thresholds a schedule uses, so that an output can name the rule that ran. */
import type { ScheduleStep } from './schedule.ts';
import type { Line, Threshold } from './thresholds.ts';

/** A longer list is cut short. */
const MOST_NAMED = 8;

const digits = (x: number) => Number(x.toPrecision(6));
const describeLine = ({ slope, intercept }: Line) =>
  `line ${digits(slope)}·S + ${digits(intercept)}`;

function describeThreshold(threshold: Threshold): string {
  if (typeof threshold === 'number') return `${threshold}`;
  switch (threshold.rule) {
    case 'line': {
      const { round, minimum } = threshold;
      const least = minimum === undefined ? '' : `, at least ${minimum}`;
      return `${describeLine(threshold)}${round === 'up' ? ', rounded up' : ''}${least}`;
    }
    case 'maximum':
      return `the highest counter${threshold.margin ? ` less ${threshold.margin}` : ''}`;
    case 'exact': {
      const { minimum } = threshold;
      if (minimum === undefined) return 'exact threshold';
      return `exact threshold, ${minimum > 1 ? `at least ${minimum}` : 'no minimum'}`;
    }
    case 'binomial':
    case 'countdown':
      return `${threshold.rule} threshold`;
    case 'bike-flip': {
      const { line = 'binomial', margin } = threshold;
      const f = typeof line === 'string' ? `${line} threshold` : describeLine(line);
      return `${f}, eased with margin ${margin}`;
    }
  }
}

/** The names in their order, without immediate repeats. */
function inTurn(names: string[]): string {
  const changes = names.filter((name, i) => name !== names[i - 1]);
  return changes.slice(0, MOST_NAMED).join(' then ') + (changes.length > MOST_NAMED ? ' …' : '');
}

/** For example, "exact threshold; masked threshold 9; gap 3". The steps must have been checked. */
export function describeRule(steps: readonly ScheduleStep[]): string {
  const isMasked = ({ kind }: ScheduleStep) => kind === 'black' || kind === 'gray';
  const rulesOf = (some: ScheduleStep[]) => inTurn(some.map((s) => describeThreshold(s.threshold)));
  const plain = rulesOf(steps.filter((step) => !isMasked(step)));
  const masked = rulesOf(steps.filter(isMasked));
  const gaps = inTurn(steps.flatMap(({ kind, gap }) => (kind === 'mark' && gap ? `${gap}` : [])));
  const usesGray = steps.some(({ kind }) => kind === 'gray' || kind === 'revisit-marked');
  return [
    /^\d/.test(plain) ? `threshold ${plain}` : plain,
    masked && `masked threshold ${masked}`,
    usesGray && gaps && `gap ${gaps}`,
  ]
    .filter(Boolean)
    .join('; ');
}
