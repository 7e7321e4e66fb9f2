import type { Lab } from 'bike-wasm/lab';
import type { PageProps } from '../../shell/pages.ts';
import { Controls, SeedButton, Segments } from '../../ui/controls.tsx';
import { Figure, Legend, Panel, Verdict } from '../../ui/figure.tsx';
import { plural, range } from '../../ui/format.ts';
import { readSteps, Stepper } from '../../ui/stepper.tsx';
import { Note, Prose } from '../../ui/text.tsx';
import { toggled } from '../../work/counters.ts';
import { MATRIX_LEGEND, Matrix } from './matrix.tsx';
import { afterMoves, inspect, POSITIONS, TOY } from './toy.ts';

const MAX_MOVES = 40;
const MAX_HINTS = 6;
const WEIGHTS = [1, 2, 3, 4];

export default function Puzzle({ link, lab }: PageProps & { lab: Lab }) {
  const t = link.choice('t', WEIGHTS, 2);
  const hidden = lab.randomError({ r: TOY.r, t, seed: link.seed() });
  const stateAfter = (moves: number[]) => inspect(lab, toggled(hidden, moves));

  // The steps are the reader's own flips, and then those that the counters suggest.
  const own = link.list('flips', [], POSITIONS, MAX_MOVES);
  const script = [...own];
  for (
    let next = stateAfter(script);
    next.highest > 1 && script.length < own.length + MAX_HINTS;
  ) {
    script.push(next.suspect);
    next = stateAfter(script);
  }
  const steps = readSteps(link, script.length);
  const moves = script.slice(0, steps.step);
  const state = stateAfter(moves);
  const weights = range(moves.length + 1).map((i) => stateAfter(moves.slice(0, i)).failed.length);
  const solved = state.failed.length === 0;
  const exact = afterMoves(moves).join() === hidden.join();
  const restart = { flips: undefined, step: undefined };

  const lastMove = moves.length
    ? `Flipping bit ${moves.at(-1)} took the failing checks from ${weights.at(-2)} to ${weights.at(-1)}.`
    : `Somewhere ${plural(t, 'bit is', 'bits are')} wrong, and ${plural(state.failed.length, 'check fails', 'checks fail')}.`;
  const outlook = solved
    ? `Every check passes${exact ? ': you found the error.' : ', but this is not the error that was hidden. Two patterns of errors can have the same syndrome.'}`
    : state.highest > 1
      ? `The highest counter is ${state.highest}. Click a column to flip it, or press → for a hint.`
      : 'No counter is above 1, so any single flip makes things worse. The decoder is stuck.';

  function flip(position: number) {
    const next = [...moves, position];
    const flips = next.length > MAX_MOVES ? afterMoves(next) : next;
    link.set({ flips, step: flips.length });
  }

  return (
    <>
      <Prose>
        <p>
          Now you are Alice. The errors are hidden, and you see only the failing checks and the
          counters. A bit with many failing checks is probably wrong. Flip it, look again, and go on
          until every check passes.
        </p>
      </Prose>
      <Controls>
        <Segments
          label="Hidden errors"
          values={WEIGHTS}
          value={t}
          onChange={(t) => link.set({ t, ...restart })}
        />
        <SeedButton link={link} clears={restart} />
        <button type="button" onClick={() => link.set(restart)}>
          Start again
        </button>
      </Controls>
      <Figure>
        <Stepper steps={steps}>{`${lastMove} ${outlook}`}</Stepper>
        <div class="board">
          <div class="panel">
            <Matrix
              lab={lab}
              state={state}
              chosen={afterMoves(moves)}
              meaning="flip"
              onToggle={flip}
            />
            <Legend entries={[['blue', 'Flipped by you'], ...MATRIX_LEGEND]} />
          </div>
          <Panel title="Your moves">
            <table class="table">
              <thead>
                <tr>
                  <th>Move</th>
                  <th class="numeric">Failing checks</th>
                </tr>
              </thead>
              <tbody>
                {range(weights.length)
                  .slice(-7)
                  .map((i) => (
                    <tr key={i}>
                      <th>{i ? `Flip bit ${moves[i - 1]}` : 'Start'}</th>
                      <td class="numeric">{weights[i]}</td>
                    </tr>
                  ))}
              </tbody>
            </table>
            {solved && (
              <Verdict good={exact}>{exact ? 'Decoded' : 'Decoded to the wrong error'}</Verdict>
            )}
            {solved && (
              <Note>{`Hidden: ${hidden.map((position) => `bit ${position}`).join(', ')}.`}</Note>
            )}
          </Panel>
        </div>
      </Figure>
      <Prose>
        <p>
          You have just run Gallager’s <em>bit-flipping</em> decoder. One error always gives itself
          away. With three or four, clean bits start to look as guilty as wrong ones, and this tiny
          code is out of its depth.
        </p>
        <p>
          The trick works only because each check covers few bits. The public key describes the very
          same code, but with checks that cover thousands of bits each. Its counters say nothing, so
          an eavesdropper cannot play this game.
        </p>
      </Prose>
    </>
  );
}
