import type { Lab } from 'bike-wasm/lab';
import { PageLink } from '../../shell/page-link.tsx';
import type { PageProps } from '../../shell/pages.ts';
import { Controls, SeedButton, Segments } from '../../ui/controls.tsx';
import { Figure, Legend, Panel, Verdict } from '../../ui/figure.tsx';
import { range } from '../../ui/format.ts';
import { readSteps, Stepper } from '../../ui/stepper.tsx';
import { Prose } from '../../ui/text.tsx';
import { play, withHints } from './game.ts';
import { COUNTER_LEGEND, Matrix } from './matrix.tsx';
import { afterMoves, POSITIONS, TOY } from './toy.ts';

const MAX_MOVES = 40;

const WEIGHTS = [1, 2, 3, 4];
const VERDICTS = { decoded: 'Decoded', misled: 'Decoded to the wrong error', stuck: 'Stuck' };

export default function Puzzle({ link, lab }: PageProps & { lab: Lab }) {
  const t = link.choice('t', WEIGHTS, 2);
  const hidden = lab.randomError({ r: TOY.r, t, seed: link.seed() });
  const script = withHints(lab, hidden, link.list('flips', [], POSITIONS, MAX_MOVES));
  const steps = readSteps(link, script.length);
  const moves = script.slice(0, steps.step);
  const { state, weights, flipped, outcome, sentence } = play(lab, hidden, moves);
  const over = outcome !== 'open';
  const restart = { flips: undefined, step: undefined };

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
        <Stepper steps={steps}>{sentence}</Stepper>
        <div class="board">
          <div class="panel">
            <Matrix
              {...state}
              chosen={flipped}
              latest={moves.at(-1)}
              revealed={over ? hidden : []}
              meaning="flip"
              onToggle={flip}
            />
            <Legend
              entries={[
                ['blue', 'Flipped by you'],
                ...COUNTER_LEGEND,
                over && ['orange', 'Hidden error'],
              ]}
            />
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
            {over && <Verdict good={outcome === 'decoded'}>{VERDICTS[outcome]}</Verdict>}
          </Panel>
        </div>
      </Figure>
      <Prose>
        <p>
          You have just run Gallager’s <em>bit-flipping</em> decoder. One error always gives itself
          away. Two can already mislead: if they share a check, it passes, and clean bits look as
          guilty as the wrong ones. With three or four, this tiny code is mostly out of its depth.
        </p>
        <p>
          The trick works only because each check covers few bits. The public key describes the very
          same code, but with checks that cover thousands of bits each. Its counters say nothing, so
          an eavesdropper cannot play this game.{' '}
          <PageLink to="codes/eve">She has to guess.</PageLink>
        </p>
      </Prose>
    </>
  );
}
