import type { Lab } from 'bike-wasm/lab';
import type { PageProps } from '../../shell/pages.ts';
import { Controls } from '../../ui/controls.tsx';
import { Figure, Legend, Panel } from '../../ui/figure.tsx';
import { plural, polynomial, power } from '../../ui/format.ts';
import { Question } from '../../ui/question.tsx';
import { readSteps, Stepper } from '../../ui/stepper.tsx';
import { Prose, typeset } from '../../ui/text.tsx';
import { COUNTER_LEGEND, Matrix } from './matrix.tsx';
import { afterMoves, failedChecks, inspect, POSITIONS, placeOf, TOY } from './toy.ts';

const MAX_MOVES = 60;

function narrate(lab: Lab, moves: number[]): string {
  const latest = moves.at(-1);
  if (latest === undefined) {
    return 'With no errors, every check passes. Pick a column to put an error on that bit.';
  }
  const [before, error] = [afterMoves(moves.slice(0, -1)), afterMoves(moves)];
  const { failed, counters } = inspect(lab, error);
  const own = failedChecks(lab, [latest]);
  const healed = failedChecks(lab, before).filter((check) => own.includes(check)).length;
  if (!error.includes(latest))
    return `Bit ${latest} is right again, and ${plural(failed.length, 'check fails', 'checks fail')}.`;
  const rival = Math.max(0, ...counters.filter((_, position) => !error.includes(position)));
  const effect = healed
    ? `${['One', 'Two', 'All'][healed - 1]} of them had failed already and now ${healed === 1 ? 'passes' : 'pass'}, as two errors cancel`
    : 'All three now fail';
  return `An error on bit ${latest} toggles its three checks. ${effect}. Its counter is ${counters[latest]}, and the highest of a clean bit is ${rival}.`;
}

/** The same state in the language of polynomials. */
function Algebra({ lab, error }: { lab: Lab; error: number[] }) {
  const halves = [0, 1].map((half) =>
    error.map(placeOf).flatMap((place) => (place.half === half ? [place.shift] : [])),
  );
  const term = (position: number) => {
    const { half, shift } = placeOf(position);
    return `$${power(shift)} · h_${half} = ${polynomial(failedChecks(lab, [position]))}$`;
  };
  return (
    <Panel title="The same, as polynomials" class="algebra">
      {typeset(
        <div>
          <h3>The key</h3>
          <p>{`$h_0 = ${polynomial(TOY.h0)}$`}</p>
          <p>{`$h_1 = ${polynomial(TOY.h1)}$`}</p>
          <h3>The error</h3>
          {halves.map((ones, half) => (
            <p key={half}>{`$e_${half} = ${polynomial(ones)}$`}</p>
          ))}
          {error.length > 0 && <h3>Each error adds its column</h3>}
          {error.slice(0, 4).map((position) => (
            <p key={position}>{term(position)}</p>
          ))}
          {error.length > 4 && <p>{`and ${error.length - 4} more`}</p>}
          <h3>The syndrome, $e_0 h_0 + e_1 h_1$</h3>
          <p class="red">{`$s = ${polynomial(failedChecks(lab, error))}$`}</p>
        </div>,
      )}
    </Panel>
  );
}

export default function Checks({ link, lab }: PageProps & { lab: Lab }) {
  const script = link.list('errors', [2, 20, 10, 14], POSITIONS, MAX_MOVES);
  const steps = readSteps(link, script.length, { start: 1 });
  const moves = script.slice(0, steps.step);
  const error = afterMoves(moves);
  const play = (next: number[]) => {
    const errors = next.length > MAX_MOVES ? afterMoves(next) : next;
    link.set({ errors, step: errors.length });
  };

  return (
    <>
      <Prose>
        <p>
          Take 26 bits and 13 rules. Each rule, or <em>check</em>, covers six of the bits and says
          that they hold an even number of errors. Below, each column is a bit and each row a check.
          The number under a bit is its <em>counter</em>: how many of its three checks fail.
        </p>
      </Prose>
      <Controls>
        <button type="button" onClick={() => play([])}>
          Clear the errors
        </button>
      </Controls>
      <Figure>
        <Stepper steps={steps}>{narrate(lab, moves)}</Stepper>
        <div class="board">
          <div class="panel">
            <Matrix
              latest={moves.at(-1)}
              {...inspect(lab, error)}
              chosen={error}
              meaning="error"
              onToggle={(position) => play([...moves, position])}
            />
            <Legend entries={[['orange', 'Error'], ...COUNTER_LEGEND]} />
          </div>
          <Algebra lab={lab} error={error} />
        </div>
      </Figure>
      <Prose>
        <p>
          The list of failing checks is the <em>syndrome</em>, $s$. It is all that a decoder gets to
          see of the error.
        </p>
        <p>
          Look along the diagonals. Each column is the one before it, moved down one row and wrapped
          around. Such a square is a <em>circulant</em>, and its first column says everything about
          it. Write that column as a polynomial, with $x^i$ for a dot in row $i$. Moving down is
          then multiplying by $x$, wrapping around is the rule $x^13 = 1$, and cancelling is $1 + 1
          = 0$.
        </p>
        <p>
          Those two first columns, $h_0$ and $h_1$, are Alice’s secret key. At level 1 they have
          12,323 rows and 71 dots.
        </p>
      </Prose>
      <Question
        link={link}
        ask="One error fails three checks. How many fail for two errors that share a check?"
        options={['Six', 'Five', 'Four']}
        answer={3}
        proof={{ errors: [2, 3], step: 2 }}
      >
        The shared check holds two errors, an even number, so it passes. Errors hide each other, and
        that is what makes decoding hard.
      </Question>
    </>
  );
}
