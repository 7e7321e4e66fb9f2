/** A toy's parity-check matrix: a column for each position, and a row for each check. */
import { range } from '../../ui/format.ts';
import { typeset } from '../../ui/text.tsx';
import { placeOf, TOY } from './toy.ts';
import './codes.css';

interface MatrixProps {
  /** The first column of each half, and what the two are called. Alice's by default. */
  code?: typeof TOY;
  names?: [string, string];
  failed: number[];
  counters?: number[];
  /** The columns that are switched on, and what that means. */
  chosen: number[];
  meaning: 'error' | 'flip';
  /** If given, all other columns are faint. */
  among?: number[] | undefined;
  /** The column that the words are about. */
  latest: number | undefined;
  /** The errors that were hidden, once they are given away. */
  revealed?: number[];
  /** Makes each column a button. */
  onToggle?(position: number): void;
}

export function Matrix({ code = TOY, names = ['h_0', 'h_1'], ...props }: MatrixProps) {
  const { failed, counters, chosen, meaning, among, latest = 0, revealed, onToggle } = props;
  const checks = range(code.r);
  const highest = Math.max(1, ...(counters ?? []));
  const failing = (check: number) => (failed.includes(check) ? ' failing' : '');

  function column(position: number) {
    const { half, shift } = placeOf(position);
    const ones = (half ? code.h1 : code.h0).map((one) => (one + shift) % code.r);
    const on = chosen.includes(position);
    const classes = `column ${meaning}${on ? ' on' : ''}${among?.includes(position) === false ? ' faint' : ''}`;
    const cells = (
      <>
        <span class={revealed?.includes(position) ? 'index revealed' : 'index'}>
          <span class="spoken">Position </span>
          {position}
        </span>
        {checks.map((check) => (
          <span key={check} class={`cell${ones.includes(check) ? ' one' : ''}${failing(check)}`} />
        ))}
        {counters && (
          <>
            <span class="spoken">, counter </span>
            <span class={counters[position] === highest ? 'counter highest' : 'counter'}>
              {counters[position]}
            </span>
          </>
        )}
      </>
    );
    return onToggle ? (
      <button
        key={position}
        type="button"
        class={classes}
        aria-pressed={on}
        onClick={() => onToggle(position)}
      >
        {cells}
      </button>
    ) : (
      <div key={position} class={classes}>
        {cells}
      </div>
    );
  }

  return (
    <div class="matrix">
      {names.map((name, half) => (
        <section
          key={name}
          class={half === placeOf(latest).half ? 'circulant described' : 'circulant'}
        >
          <h2>{typeset(`Rotations of $${name}$`)}</h2>
          <div class="row-names" aria-hidden="true">
            <span />
            {checks.map((check) => (
              <span key={check} class="index">
                {check}
              </span>
            ))}
          </div>
          {checks.map((shift) => column(half * code.r + shift))}
          <div
            class="syndrome"
            role="img"
            aria-label={`Failing checks: ${failed.join(', ') || 'none'}`}
          >
            <span class="index">{typeset('$s$')}</span>
            {checks.map((check) => (
              <span key={check} class={`check${failing(check)}`}>
                {failing(check) ? 1 : 0}
              </span>
            ))}
          </div>
        </section>
      ))}
    </div>
  );
}

export const MATRIX_LEGEND: [string, string][] = [
  ['slate dot', 'The check in this row covers this bit'],
  ['red', 'The check fails'],
];

export const COUNTER_LEGEND: [string, string][] = [...MATRIX_LEGEND, ['ink', 'Highest counter']];
