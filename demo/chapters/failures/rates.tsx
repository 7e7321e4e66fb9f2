import { line, rect, ruleX, ruleY, text } from '@observablehq/plot';
import { type Extrapolation, type Lab, PAPER_LINES } from 'bike-wasm/lab';
import { CODES } from '../../parameters.ts';
import type { PageProps } from '../../shell/pages.ts';
import { Chart } from '../../ui/chart.tsx';
import { Controls, SeedButton, Segments } from '../../ui/controls.tsx';
import { Figure, Legend } from '../../ui/figure.tsx';
import { count, span } from '../../ui/format.ts';
import { Question } from '../../ui/question.tsx';
import { readSteps, Stepper } from '../../ui/stepper.tsx';
import { Note, Prose } from '../../ui/text.tsx';
import {
  Counts,
  oneIn,
  type Placed,
  RATE_LEGEND,
  rateMarks,
  useSimulation,
} from './simulation.tsx';

const DECODERS = ['bgf', 'bg', 'bgb', 'b'] as const;
const EFFORTS = { quick: 1, longer: 10, thorough: 100 };
/** Each r, its trials in a quick run, and the least effort that could see it fail. */
const LADDER = [
  [9547, 150, 1],
  [9629, 150, 1],
  [9677, 200, 1],
  [9749, 400, 1],
  [9803, 1000, 1],
  [9859, 2100, 1],
  [9901, 6000, 1],
  [9949, 6000, 10],
  [10037, 6000, 100],
] as const;
const TARGET = 2 ** -128;
const BIKE_R = CODES[1].r;

type Line = Pick<Extrapolation, 'slope' | 'intercept'>;

function narrate(step: number, fit: Extrapolation | undefined): string {
  const waiting = 'A line needs two points with ten failures each. They are on their way.';
  return [
    'Each trial makes a fresh key and a fresh error, and decodes. A few hundred more checks turn common failures into rare ones.',
    fit
      ? `On this log scale the last points lie nearly on a line: every ${count(Math.round(-1 / fit.slope))} more checks make failures ten times rarer.`
      : waiting,
    fit
      ? `Now zoom out. Our line reaches $2^−128$ at $r = ${count(fit.r)}$, and BIKE uses ${count(BIKE_R)}. All that we measured is the speck at the top left.`
      : waiting,
    'Nobody can measure far into the shaded part. The curve is known to flatten somewhere, into an error floor, and nothing proves that the floor lies below $2^−128$.',
  ][step] as string;
}

function RateChart({
  points,
  step,
  fit,
  paper,
}: {
  points: Placed[];
  step: number;
  fit?: Line;
  paper?: Line;
}) {
  const far = step >= 2;
  const [left, right] = far ? [9400, 13400] : [9500, 10100];
  const floor = far ? 2 ** -144 : 1e-5;
  const trend = ({ slope, intercept }: Line, stroke: string, strokeDasharray?: string) => {
    const ends = [1, floor].map((rate) => [(Math.log10(rate) - intercept) / slope, rate]);
    return line(ends, { stroke, strokeDasharray, strokeWidth: 2.5, clip: true });
  };
  const lowest = Math.min(1, ...points.map(({ rate }) => rate || 1));

  return (
    <Chart
      summary={`Failure rate against r, on a log scale that runs down to ${far ? '2 to the −144' : 'one in 100,000'}. The table beside it has the counts.`}
      inputs={[points.map(({ trials }) => trials).join(), points[0]?.schedule, step]}
      options={(em, width) => ({
        marginLeft: (far ? 3.6 : 6) * em,
        x: { domain: [left, right], label: 'Checks, r', ticks: width / 130 },
        y: {
          type: 'log',
          domain: [floor, 1],
          label: 'Failure rate',
          grid: true,
          ticks: far ? span(0, 4).map((i) => 2 ** (-32 * i)) : span(0, 5).map((i) => 10 ** -i),
          tickFormat: far ? powerOfTwo : oneIn,
        },
        marks: [
          step >= 1 && paper ? trend(paper, 'var(--gray)', '3 4') : null,
          step >= 1 && fit ? trend(fit, 'var(--orange)') : null,
          far
            ? [
                ruleY([TARGET], { stroke: 'var(--green)', strokeWidth: 2 }),
                text([0], {
                  x: left,
                  y: TARGET,
                  text: () => 'The target',
                  textAnchor: 'start',
                  dx: 6,
                  dy: -0.8 * em,
                }),
                ruleX([BIKE_R]),
                text([0], { x: BIKE_R, y: 1, text: () => 'BIKE level 1', dy: -0.8 * em }),
              ]
            : null,
          step >= 3
            ? [
                rect([0], {
                  x1: left,
                  x2: right,
                  y1: floor,
                  y2: lowest,
                  fill: 'var(--red)',
                  fillOpacity: 0.1,
                }),
                text([0], {
                  x: left,
                  y: 2 ** -80,
                  text: () => 'Not measured',
                  textAnchor: 'start',
                  dx: em,
                  fill: 'var(--red)',
                  fontSize: 1.3 * em,
                }),
              ]
            : null,
          rateMarks(points, floor, far ? 3 : 5),
        ],
      })}
    />
  );
}

function powerOfTwo(rate: number): string {
  const digits = [...`${Math.round(-Math.log2(rate))}`].map((digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)]);
  return rate === 1 ? '1' : `2⁻${digits.join('')}`;
}

export default function Rates({ link, lab }: PageProps & { lab: Lab }) {
  const decoder = link.choice('decoder', DECODERS);
  const efforts = Object.keys(EFFORTS) as (keyof typeof EFFORTS)[];
  const effort = link.choice('effort', efforts);
  const seed = link.seed();
  const steps = readSteps(link, 3);
  const rungs = LADDER.filter(([, , least]) => least <= EFFORTS[effort]);
  const { results, running, status } = useSimulation(lab, [
    {
      decoder,
      seed,
      r: rungs.map(([r]) => r),
      trials: rungs.map(([, trials]) => trials * EFFORTS[effort]),
    },
  ]);
  const [result] = results;
  const points = result?.points.map((point) => ({ ...point, x: point.r })) ?? [];
  const fit = result?.extrapolations[0];
  const paper = PAPER_LINES.find(
    (lines) => lines.decoder === decoder && lines.steps === result?.experiment.steps,
  );
  const lines: [string, string][] = [
    ['orange line', 'Our straight line'],
    ['gray dashed', 'Drucker, Gueron and Kostic’s line'],
  ];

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
      <Figure busy={running}>
        <Stepper steps={steps}>{narrate(steps.step, fit)}</Stepper>
        <div class="split slim">
          <div class="panel">
            <RateChart points={points} step={steps.step} fit={fit} paper={paper?.bestLinearFit} />
            <Legend entries={[...RATE_LEGEND, ...(steps.step ? lines : [])]} />
          </div>
          <div class="panel">
            <Counts
              heading="r"
              points={points}
              replay={({ r, firstFailures }) => ({ size: 1, decoder, r, trial: firstFailures[0] })}
            />
            <Note>Click a count to watch one of those failures.</Note>
          </div>
        </div>
        {status}
      </Figure>
      <Prose>
        <p>
          The curve still bends downwards where we stop, so a short run is pessimistic: more trials
          reach further, and steepen the line. BIKE’s designers chose $r$ by the same method, with
          vastly more trials. It is a careful estimate, and it is not a proof. The dotted line comes
          from “QC-MDPC decoders with several shades of gray”, which predates today’s parameters.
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
        can only be extrapolated.
      </Question>
    </>
  );
}
