import { ruleX } from '@observablehq/plot';
import type { Lab } from 'bike-wasm/lab';
import { CODES } from '../../parameters.ts';
import type { PageProps } from '../../shell/pages.ts';
import { Chart } from '../../ui/chart.tsx';
import { Controls, SeedButton } from '../../ui/controls.tsx';
import { Figure, Legend } from '../../ui/figure.tsx';
import { count } from '../../ui/format.ts';
import { readSteps, Stepper } from '../../ui/stepper.tsx';
import { Prose } from '../../ui/text.tsx';
import { decimalAxis, type Placed, rateLegend, rateMarks } from './marks.ts';
import { Counts, useSimulation } from './simulation.tsx';

const OVERLAPS = [28, 32, 33, 34, 35, 36, 38, 42];
const TRIALS = 400;
const DIGITS = 4;
const { r, d, t } = CODES[1];

function narrate(overlap: number, point: Placed | undefined): string {
  const outcome = point?.trials
    ? `${count(point.failures)} of ${count(point.trials)} decodings fail`
    : 'the trials are still to come';
  return `When ${overlap} of the ${t} errors line up with the ${d} ones of Alice’s secret $h_0$, ${outcome}.`;
}

export default function Reuse({ link, lab }: PageProps & { lab: Lab }) {
  const seed = link.seed();
  const steps = readSteps(link, OVERLAPS.length - 1);
  const { results, decodings, stage, status } = useSimulation(lab, [
    { r, seed, trials: TRIALS, near: 'near-codeword', overlap: OVERLAPS },
  ]);
  const points = results[0]?.points.map((point) => ({ ...point, x: point.overlap ?? 0 })) ?? [];
  const overlap = OVERLAPS[steps.step] ?? 0;

  return (
    <>
      <Prose>
        <p>
          Why fuss over so rare an accident? Because failures are not blind luck: they depend on the
          secret key. Here is level 1 at full size, with the usual number of errors. We only cheat
          in placing them, so that some follow the pattern of the key.
        </p>
      </Prose>
      <Controls>
        <SeedButton link={link} />
      </Controls>
      <Figure busy={stage === 'running'}>
        <Stepper steps={steps}>{narrate(overlap, points[steps.step])}</Stepper>
        <div class="split slim">
          <div class="panel described">
            <Chart
              summary="Failure rate against the overlap of error and key, on a log scale. The table beside it has the counts."
              inputs={[decodings, seed, overlap]}
              options={(em) => ({
                marginLeft: 6.6 * em,
                x: { domain: [26, 44], label: 'Errors that line up with the key', ticks: 6 },
                y: decimalAxis(DIGITS),
                marks: [
                  ruleX([overlap], {
                    stroke: 'var(--orange)',
                    strokeOpacity: 0.25,
                    strokeWidth: 1.6 * em,
                  }),
                  rateMarks(points, 10 ** -DIGITS),
                ],
              })}
            />
            <Legend entries={rateLegend(points)} />
          </div>
          <div class="panel">
            <Counts heading="Overlap" points={points} />
          </div>
        </div>
        {status}
      </Figure>
      <Prose>
        <p>
          An error that fails is an error that resembles the key. An attacker who can send many
          ciphertexts to one key, and see which of them fail, can piece that key together. Guo,
          Johansson and Stankovski showed how in 2016. Errors like these, met by chance, are also
          what makes the error floor.
        </p>
        <p>
          BIKE’s answer is to <strong>use each key once</strong>. A key that is gone after one
          ciphertext has nothing to leak, and that is why bike-wasm wipes a secret key as it
          decapsulates.
        </p>
        <p>
          In March 2025 NIST chose <strong>HQC</strong>, and not BIKE, as its code-based standard.
          HQC’s keys and ciphertexts are larger, but NIST found the analysis of its failure rate
          more mature.
        </p>
      </Prose>
    </>
  );
}
