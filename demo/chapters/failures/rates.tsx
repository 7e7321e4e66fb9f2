import { dot, rect, ruleX, ruleY } from '@observablehq/plot';
import { type Extrapolation, type Lab, PAPER_LINES } from 'bike-wasm/lab';
import { PageLink } from '../../shell/page-link.tsx';
import type { PageProps } from '../../shell/pages.ts';
import { Chart } from '../../ui/chart.tsx';
import { Controls, SeedButton, Segments } from '../../ui/controls.tsx';
import { Figure, Legend } from '../../ui/figure.tsx';

import { Question } from '../../ui/question.tsx';
import { readSteps, Stepper } from '../../ui/stepper.tsx';
import { Note, Prose } from '../../ui/text.tsx';
import { BIKE_R, counting, DECODERS, EFFORTS, farDomain, narrate } from './counting.ts';
import {
  binaryAxis,
  byR,
  decimalAxis,
  type Line,
  label,
  type Placed,
  rateLegend,
  rateMarks,
  trend,
} from './marks.ts';
import { Counts, useSimulation } from './simulation.tsx';

const TARGET = 2 ** -128;
const NEAR = { digits: 6, domain: [9500, 10100] } as const;
const FAR_BITS = 144;

interface RateChartProps {
  points: Placed[];
  /** Those of the points that the line does not rest on. */
  unfitted: Placed[];
  step: number;
  fit: Extrapolation | undefined;
  paper: Line | undefined;
}

function RateChart({ points, unfitted, step, fit, paper }: RateChartProps) {
  const far = step >= 2;
  const [left, right] = far ? farDomain(fit) : NEAR.domain;
  const floor = far ? 2 ** -FAR_BITS : 10 ** -NEAR.digits;
  const lowest = Math.min(1, ...points.map(({ rate }) => rate || 1));
  const fitted = points.filter((point) => !unfitted.includes(point));

  const target = (em: number) => [
    ruleY([TARGET], { stroke: 'var(--green)', strokeWidth: 2 }),
    label('The target', { x: left, y: TARGET, textAnchor: 'start', dx: 6, dy: -0.8 * em }),
    ruleX([BIKE_R]),
    label('BIKE level 1', { x: BIKE_R, y: 1, dy: -0.8 * em }),
  ];
  const crossing = ({ r, rInterval: [x1, x2] }: Extrapolation) => [
    ruleY([TARGET], { x1, x2, stroke: 'var(--orange)', strokeWidth: 9, strokeOpacity: 0.5 }),
    dot([r], { x: r, y: TARGET, r: 6, fill: 'var(--orange)' }),
  ];
  const unknown = (em: number) => [
    rect([0], { x1: left, x2: right, y1: floor, y2: lowest, fill: 'var(--red)', fillOpacity: 0.1 }),
    label('Not counted', {
      x: left,
      y: 2 ** -96,
      textAnchor: 'start',
      dx: em,
      fill: 'var(--red)',
      fontSize: 1.3 * em,
    }),
  ];

  return (
    <Chart
      summary={`Failure rate against r, on a log scale that runs down to ${far ? `2 to the −${FAR_BITS}` : 'one in a million'}. The table beside it has the counts.`}
      inputs={[points.map(({ trials }) => trials).join(), points[0]?.schedule, fit?.slope, step]}
      options={(em, width) => ({
        marginLeft: (far ? 3.6 : 6.8) * em,
        x: { domain: [left, right], label: 'Checks, r', ticks: width / 130 },
        y: far ? binaryAxis(FAR_BITS, 32) : decimalAxis(NEAR.digits),
        marks: [
          step >= 1 && paper ? trend(paper, floor, 'gray', '3 4') : null,
          step >= 1 && fit ? trend(fit, floor, 'orange') : null,
          far ? [target(em), fit && crossing(fit)] : null,
          step >= 3 ? unknown(em) : null,
          rateMarks(unfitted, floor, far ? 3 : 5, 'gray'),
          rateMarks(fitted, floor, far ? 3 : 5),
        ],
      })}
    />
  );
}

export default function Rates({ link, lab }: PageProps & { lab: Lab }) {
  const decoder = link.choice('decoder', DECODERS);
  const efforts = Object.keys(EFFORTS) as (keyof typeof EFFORTS)[];
  const effort = link.choice('effort', efforts);
  const seed = link.seed();
  const steps = readSteps(link, 3);
  const { results, stage, status } = useSimulation(lab, [counting(decoder, seed, effort)]);
  const [result] = results;
  const points = byR(result?.points);
  const fit = result?.extrapolations[0];
  const paper = PAPER_LINES.find(
    (lines) => lines.decoder === decoder && lines.steps === result?.experiment.steps,
  );
  const lined = steps.step > 0 && fit !== undefined;
  const unfitted = lined ? points.filter(({ r }) => !fit.fitted.includes(r)) : [];

  return (
    <>
      <Prose>
        <p>
          Sometimes the decoder fails on an honest ciphertext. For a key to be safe to reuse, that
          must happen less than once in $2^128$ tries, which nobody could ever observe. So we shrink
          $r$ until failures show, count them, and extrapolate. Your browser is doing it now.
        </p>
      </Prose>
      <Controls>
        <Segments
          label="Decoder"
          values={DECODERS}
          value={decoder}
          name={(name) => name.toUpperCase()}
          onChange={(decoder) => link.set({ decoder })}
        />
        <Segments
          label="Trials"
          values={efforts}
          value={effort}
          name={(name) => `${EFFORTS[name]}×`}
          onChange={(effort) => link.set({ effort })}
        />
        <SeedButton link={link} />
      </Controls>
      <Figure busy={stage === 'running'}>
        <Stepper steps={steps}>{narrate(steps.step, fit, stage)}</Stepper>
        <div class="split slim">
          <div class="panel described">
            <RateChart
              points={points}
              unfitted={unfitted}
              step={steps.step}
              fit={fit}
              paper={paper?.bestLinearFit}
            />
            <Legend
              entries={[
                ...rateLegend(points),
                unfitted.some(({ failures }) => failures > 0) && [
                  'gray dot',
                  'Left out of the line',
                ],
                lined && ['orange line', 'Our straight line'],
                steps.step > 0 &&
                  paper !== undefined && ['gray dashed', 'Drucker, Gueron and Kostic’s line'],
              ]}
            />
          </div>
          <div class="panel">
            <Counts
              heading="r"
              points={points}
              replay={({ r, firstFailures }) => ({ size: 1, decoder, r, trial: firstFailures[0] })}
            />
            <Note>Pick a count to watch one of those failures.</Note>
          </div>
        </div>
        {status}
      </Figure>
      <Prose>
        <p>
          The curve still bends downwards where we stop, so more trials reach further and steepen
          the line. Its interval covers the luck of the trials, and not a curve that bends. BIKE’s
          designers chose $r$ by the same method, with vastly more trials. It is a careful estimate,
          and it is not a proof. The dotted line comes from “QC-MDPC decoders with several shades of
          gray”, which predates today’s parameters. To get further,{' '}
          <PageLink to="failures/measured">stop waiting for failures</PageLink>.
        </p>
      </Prose>
      <Question
        link={link}
        ask="A billion computers each decode a billion ciphertexts a second. How long until they see one failure, at a rate of $2^−128$?"
        options={['A week', 'A thousand years', 'Longer than the age of the universe']}
        answer={3}
        proof={{ step: 2 }}
      >
        $2^128$ is about $3.4 × 10^38$, so it takes some ten trillion years. That is why the rate
        can never be counted.
      </Question>
    </>
  );
}
