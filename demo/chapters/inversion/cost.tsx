import { dot, line, ruleX, text } from '@observablehq/plot';
import { LEVELS } from 'bike-wasm';
import { CHAIN_METHODS, type ChainMethod, isBikePrime } from 'bike-wasm/lab';
import { useMemo } from 'preact/hooks';
import { CODES } from '../../parameters.ts';
import type { PageProps } from '../../shell/pages.ts';
import { Chart } from '../../ui/chart.tsx';
import { Controls, LevelChoice, Segments } from '../../ui/controls.tsx';
import { Figure, Legend, Panel } from '../../ui/figure.tsx';
import { count, span } from '../../ui/format.ts';
import { readSteps, Stepper } from '../../ui/stepper.tsx';
import { Prose } from '../../ui/text.tsx';
import { useWork } from '../../ui/work.ts';
import { METHOD_NAMES } from './parts.tsx';

/** How far the chart reaches on each side of a level's r. */
const REACH = 450;
const RIVALS = CHAIN_METHODS.slice(1);

export default function Cost({ link }: PageProps) {
  const level = link.choice('level', LEVELS);
  const rival = link.choice('method', RIVALS, 'sac');
  const own = CODES[level].r;
  const primes = useMemo(() => span(own - REACH, own + REACH).filter(isBikePrime), [own]);
  const steps = readSteps(link, primes.length - 1, { start: primes.indexOf(own) });
  const { value: costs = [], stale } = useWork(
    (jobs) => jobs.listPrimes(own - REACH, own + REACH),
    [own],
  );
  const cost = stale ? undefined : costs[steps.step];
  const series = (method: ChainMethod) => ({
    x: 'r',
    y: ({ multiplications }: (typeof costs)[number]) => multiplications[method],
  });

  return (
    <>
      <Prose>
        <p>
          Itoh and Tsujii pay one multiplication for each binary digit of $r − 2$ after the first,
          and one more for each further 1 among them. So neighbouring primes can differ widely in
          cost. Here is every prime near BIKE’s own that the scheme could have used.
        </p>
      </Prose>
      <Controls>
        <LevelChoice link={link} clears={{ step: undefined }} />
        <Segments
          label="Compare with"
          values={RIVALS}
          value={rival}
          name={(name) => METHOD_NAMES[name]}
          onChange={(method) => link.set({ method })}
        />
      </Controls>
      <Figure busy={stale}>
        {cost && (
          <>
            <Stepper steps={steps}>
              {`For $r = ${count(cost.r)}$${cost.r === own ? ', BIKE’s choice' : ''}, $r − 2$ is ${(cost.r - 2).toString(2)} in binary, with ${cost.weight} ones. Itoh-Tsujii needs ${cost.multiplications['itoh-tsujii']} multiplications, and ${METHOD_NAMES[rival]} ${cost.multiplications[rival]}.`}
            </Stepper>
            <div class="split slim">
              <div class="panel described">
                <Chart
                  summary={`Multiplications for each of ${costs.length} primes near ${own}, for Itoh-Tsujii and ${METHOD_NAMES[rival]}.`}
                  inputs={[cost, rival]}
                  options={(em, width) => ({
                    x: { label: 'r', ticks: width / 110, inset: em },
                    y: {
                      label: 'Multiplications',
                      grid: true,
                      tickFormat: 'd',
                      inset: em,
                      ticks: 6,
                    },
                    marks: [
                      ruleX([cost.r], { stroke: 'var(--ink)' }),
                      line(costs, {
                        ...series('itoh-tsujii'),
                        stroke: 'var(--blue)',
                        strokeOpacity: 0.3,
                      }),
                      dot(costs, { ...series('itoh-tsujii'), fill: 'var(--blue)', r: 4.5 }),
                      dot(costs, {
                        ...series(rival),
                        stroke: 'var(--orange)',
                        strokeWidth: 2,
                        r: 7,
                      }),
                      text([own], {
                        x: own,
                        text: () => 'BIKE ▾',
                        frameAnchor: 'top',
                        dy: -1.1 * em,
                        textAnchor: 'end',
                        dx: 0.3 * em,
                      }),
                    ],
                  })}
                />
                <Legend
                  entries={[
                    ['blue dot', 'Itoh-Tsujii'],
                    ['orange ring', METHOD_NAMES[rival]],
                  ]}
                />
              </div>
              <Panel title={`Multiplications at $r = ${count(cost.r)}$`}>
                <table class="table">
                  <tbody>
                    {CHAIN_METHODS.map((method) => (
                      <tr key={method}>
                        <th>{METHOD_NAMES[method]}</th>
                        <td class="numeric">{cost.multiplications[method]}</td>
                      </tr>
                    ))}
                  </tbody>
                </table>
              </Panel>
            </div>
          </>
        )}
      </Figure>
      <Prose>
        <p>
          BIKE’s own primes sit in the dips, where the cleverer chains have little or nothing left
          to save. Divsteps do not care about digits: they always take $2r − 1$ steps.
        </p>
        <p>
          Not every prime will do. The powers of 2 must run through all the numbers from 1 to $r −
          1$, modulo $r$. Then every polynomial with an odd number of ones, short of all ones, has
          an inverse.
        </p>
      </Prose>
    </>
  );
}
