/** The toy's parity-check matrix: a column to click for each position, and a row for each check. */
import type { Lab } from 'bike-wasm/lab';
import { useMemo } from 'preact/hooks';
import { range } from '../../ui/format.ts';
import { typeset } from '../../ui/text.tsx';
import { failedChecks, type inspect, POSITIONS, placeOf, TOY } from './toy.ts';
import './codes.css';

interface MatrixProps {
  lab: Lab;
  state: ReturnType<typeof inspect>;
  /** The columns that are switched on, and what that means. */
  chosen: number[];
  meaning: 'error' | 'flip';
  /** The column that was toggled last. */
  latest: number | undefined;
  /** The errors that were hidden, once they are given away. */
  revealed?: number[];
  onToggle(position: number): void;
}

export function Matrix({
  lab,
  state,
  chosen,
  meaning,
  latest = 0,
  revealed,
  onToggle,
}: MatrixProps) {
  const { failed, counters, highest } = state;
  const columns = useMemo(() => range(POSITIONS).map((p) => failedChecks(lab, [p])), [lab]);
  const checks = range(TOY.r);
  const failing = (check: number) => (failed.includes(check) ? ' failing' : '');

  const column = (position: number) => (
    <button
      key={position}
      type="button"
      class={`column ${meaning}`}
      aria-pressed={chosen.includes(position)}
      onClick={() => onToggle(position)}
    >
      <span class={revealed?.includes(position) ? 'index revealed' : 'index'}>
        <span class="spoken">Position </span>
        {position}
      </span>
      {checks.map((check) => (
        <span
          key={check}
          class={`cell${columns[position]?.includes(check) ? ' one' : ''}${failing(check)}`}
        />
      ))}
      <span class="spoken">, counter </span>
      <span class={`counter${highest > 0 && counters[position] === highest ? ' highest' : ''}`}>
        {counters[position]}
      </span>
    </button>
  );

  return (
    <div class="matrix">
      {[0, 1].map((half) => (
        <section
          key={half}
          class={half === placeOf(latest).half ? 'circulant described' : 'circulant'}
        >
          <h2>{typeset(`Rotations of $h_${half}$`)}</h2>
          <div class="row-names" aria-hidden="true">
            <span />
            {checks.map((check) => (
              <span key={check} class="index">
                {check}
              </span>
            ))}
          </div>
          {checks.map((shift) => column(half * TOY.r + shift))}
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
  ['ink', 'Highest counter'],
];
