/** A toy's decoding with every number in view, so that a step can be checked by hand. */
import type { Lab } from 'bike-wasm/lab';
import { Legend, Panel } from '../../ui/figure.tsx';
import { plural, range } from '../../ui/format.ts';
import { Note } from '../../ui/text.tsx';
import type { Frame, Trace } from '../../work/decoding.ts';
import { fatesOf } from './narration.ts';

interface BoardProps {
  lab: Lab;
  trace: Trace;
  frame: Frame;
  counters: Uint8Array;
  /** The bit whose checks are spelt out. */
  followed: number;
  onFollow(position: number): void;
}

const FATES = ['missed', 'right', 'wrong', 'black', 'gray'] as const;

export function ToyBoard({ lab, trace, frame, counters, followed, onFollow }: BoardProps) {
  const { r, h0, h1 } = trace;
  const failing = lab.positions({ r, polynomial: frame.syndrome });
  const own = lab.positions({ r, polynomial: lab.syndrome({ r, h0, h1, error: [followed] }) });
  const failed = own.filter((check) => failing.includes(check));
  const fates = (position: number) =>
    FATES.filter((fate) => frame[fate].includes(position)).map((fate) => `is-${fate}`);

  return (
    <div class="toy-board described">
      {[h0, h1].map((ones, half) => (
        <Panel
          key={half}
          title={`Counters of bits ${half * r} to ${half * r + r - 1}`}
          aside={`The key’s $h_${half}$ has ones at ${ones.join(', ')}`}
        >
          <div class="cells">
            {range(r)
              .map((shift) => half * r + shift)
              .map((position) => (
                <button
                  key={position}
                  type="button"
                  // The slider under the board does this job for the keyboard.
                  tabIndex={-1}
                  aria-pressed={position === followed}
                  class={fates(position).join(' ')}
                  onClick={() => onFollow(position)}
                >
                  <small>{position}</small> <b>{counters[position]}</b>
                </button>
              ))}
          </div>
        </Panel>
      ))}
      <Legend entries={fatesOf(frame)} />
      <Panel title="The checks behind those counters" aside={`The ${failing.length} in red fail`}>
        <div class="cells checks" role="img" aria-label={`Failing checks: ${failing.join(', ')}`}>
          {range(r).map((check) => (
            <span
              key={check}
              class={`${failing.includes(check) ? 'failing' : ''} ${own.includes(check) ? 'own' : ''}`}
            >
              {check}
            </span>
          ))}
        </div>
        <div class="follow">
          <input
            type="range"
            aria-label="The bit to follow"
            max={2 * r - 1}
            value={followed}
            onInput={(event) => onFollow(event.currentTarget.valueAsNumber)}
          />
          <Note>
            <b class="ink">{`Bit ${followed}`}</b>
            {` is in checks $h_${followed < r ? 0 : 1}$ + ${followed % r} mod ${r}: ${own.join(', ')}. Of these, ${plural(failed.length, 'fails', 'fail')}.`}
          </Note>
        </div>
      </Panel>
    </div>
  );
}
