import { ruleX } from '@observablehq/plot';
import type { Extrapolation, Lab } from 'bike-wasm/lab';
import { drawPopulation } from '../../draw/population.ts';
import { PageLink } from '../../shell/page-link.tsx';
import type { PageProps } from '../../shell/pages.ts';
import { Canvas } from '../../ui/canvas.tsx';
import { Chart } from '../../ui/chart.tsx';
import { Controls, SeedButton, Segments } from '../../ui/controls.tsx';
import { Figure, Legend, Panel } from '../../ui/figure.tsx';
import { count, powerOfTwo } from '../../ui/format.ts';
import { Question } from '../../ui/question.tsx';
import { NOT_YET_KNOWN, readSteps, Stepper } from '../../ui/stepper.tsx';
import { Prose, typeset } from '../../ui/text.tsx';
import { generationsOf, narrate, sortOut } from './climb.ts';
import { BIKE_R, counting, DECODERS } from './counting.ts';
import { binaryAxis, byR, label, type Placed, rateMarks, trend } from './marks.ts';
import { useSimulation } from './simulation.tsx';

const RUNGS = [10037, 10253, 10499, 11003, BIKE_R];
const EFFORT = { method: 'splitting', runs: 8, population: 100 } as const;

interface RatesProps {
  counted: Placed[];
  fit: Extrapolation | undefined;
  split: Placed[];
  r: number;
}

function Rates({ counted, fit, split, r }: RatesProps) {
  const onLine = fit ? (fit.slope * r + fit.intercept) / Math.log10(2) : 0;
  const lowest = split.map(({ rate, interval }) => Math.log2(interval[0] || rate));
  const bits = 8 * Math.ceil(0.2 - Math.min(-16, onLine, ...lowest) / 8);
  const floor = 2 ** -bits;
  return (
    <Chart
      summary="Failure rate against r: the counted points, their line, and far below them the points of splitting. The table under it has their values."
      inputs={[JSON.stringify([...counted, ...split].map(({ trials }) => trials)), fit?.slope, r]}
      options={(em, width) => ({
        marginTop: 1.8 * em,

        x: { domain: [9500, r + (r - 9500) / 8], label: 'Checks, r', ticks: width / 110 },
        y: binaryAxis(bits, 8 * Math.ceil(bits / 56)),
        marks: [
          r === BIKE_R ? [ruleX([r]), label('BIKE level 1', { x: r, y: 1, dy: -0.8 * em })] : null,
          fit && trend(fit, floor, 'orange'),
          rateMarks(counted, floor, 3.5),
          rateMarks(split, floor, 5, 'purple'),
        ],
      })}
    />
  );
}

function Estimates({
  rungs,
  points,
  decoder,
}: {
  rungs: number[];
  points: Placed[];
  decoder: string;
}) {
  const waiting = { rate: 0, interval: [], trials: 0, decodings: 0, instances: [] };
  const rows = rungs.map((r) => points.find((point) => point.r === r) ?? { r, ...waiting });
  const power = (rate: number) => (rate ? `$${powerOfTwo(Math.log2(rate), 1)}$` : '0');
  return (
    <table class="table estimates">
      <thead>
        <tr>
          <th>r</th>
          <th>Failure rate</th>
          <th>95% interval</th>
          <th class="numeric wide-only">Runs</th>
          <th class="numeric wide-only">Decodings</th>
          <th class="numeric">A failure</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ r, rate, interval, trials, decodings, instances: [found] = [] }) => (
          <tr key={r}>
            <th>{count(r)}</th>
            <td>{found ? typeset(power(rate)) : trials ? 'None found' : '…'}</td>
            <td>{found && trials > 1 && typeset(interval.map(power).join(' to '))}</td>
            <td class="numeric wide-only">{trials}</td>
            <td class="numeric wide-only">{count(decodings)}</td>
            <td class="numeric">
              {found && (
                <PageLink
                  to="decoding/real"
                  showing={{ size: 1, decoder, r, h0: found.h0, h1: found.h1, error: found.error }}
                >
                  Watch it
                </PageLink>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export default function Measured({ link, lab }: PageProps & { lab: Lab }) {
  const decoder = link.choice('decoder', DECODERS);
  const seed = link.seed();
  const r = link.choice('r', RUNGS, 10499);
  // The chosen r comes first, to be watched. The smaller ones then fill in the chart.
  const rungs = RUNGS.filter((rung) => rung <= r).reverse();
  const { results, pilots, stage, status } = useSimulation(lab, [
    counting(decoder, seed, 'quick'),
    ...rungs.map((r) => ({ ...EFFORT, decoder, seed, r })),
  ]);
  const [counted, ...split] = results;
  const points = byR(split.flatMap((result) => result?.points ?? []));
  const climbed = Boolean(split[0]?.points[0]?.pilot);
  const generations = generationsOf(pilots[1], climbed);
  const last = Math.max(0, generations.length - 1);
  const steps = readSteps(link, last, { start: last, most: climbed ? last : NOT_YET_KNOWN });
  const { kept, dropped, failing } = sortOut(generations[steps.step] ?? { scores: [] });
  const fates = [
    ['purple', `${count(kept)} hard`],
    ['gray', `${count(dropped)} dropped`],
    ['red', `${count(failing)} failing`],
  ] satisfies [string, string][];

  return (
    <>
      <Prose>
        <p>
          A rare failure need not be waited for: it can be bred. <em>Splitting</em> keeps a
          population of keys and errors, and again and again drops the half that decodes most
          easily. Each round costs little more than the last, and reaches cases twice as rare.
        </p>
      </Prose>
      <Controls>
        <Segments
          label="Checks, $r$"
          values={RUNGS}
          value={r}
          name={count}
          onChange={(r) => link.set({ r, step: undefined })}
        />
        <Segments
          label="Decoder"
          values={DECODERS}
          value={decoder}
          name={(name) => name.toUpperCase()}
          onChange={(decoder) => link.set({ decoder, step: undefined })}
        />
        <SeedButton link={link} clears={{ step: undefined }} />
      </Controls>
      <Figure busy={stage === 'running' && !climbed}>
        <Stepper steps={steps}>
          {generations.length === 0 && stage === 'paused'
            ? 'The simulation is paused.'
            : narrate(generations, steps.step)}
        </Stepper>
        <div class="split even splitting">
          <Panel class="described" title="The first run’s climb" aside="Scores, round by round">
            <Canvas
              summary={`The population after round ${steps.step}: ${fates.map(([, words]) => words).join(', ')}.`}
              draw={(surface) => drawPopulation(surface, generations, steps.step)}
              inputs={[generations[0], last, steps.step]}
            />
            <Legend entries={fates} />
          </Panel>
          <div class="panel">
            <Rates
              counted={byR(counted?.points)}
              fit={counted?.extrapolations[0]}
              split={points.filter(({ failures }) => failures > 0)}
              r={r}
            />
            <Legend
              entries={[
                ['blue dot', 'Counted'],
                ['orange line', 'Extrapolated'],
                ['purple dot', 'By splitting, with a 95% interval'],
              ]}
            />
          </div>
        </div>
        <Estimates rungs={rungs} points={points} decoder={decoder} />
        {status}
      </Figure>
      <Prose>
        <p>
          The score is the number of errors left, summed over the decoder’s iterations. To stir a
          copy, move one position of its key or its error at random, and keep the move only if the
          score stays above the level of those dropped. So the population stays a fair sample of the
          hard cases.
        </p>
        <p>
          The first run only chooses the levels. The points come from {EFFORT.runs} more runs that
          keep those levels, and their spread gives the interval. It is approximate, and the usual
          error is on the low side: a small run like these can die out, and count as zero, or miss a
          rarer way to fail. Every failure that they find is real, though, and you can watch it.
        </p>
        <p>
          Where the points lie above the line, the extrapolation was too hopeful. Try BIKE’s own
          $r$, at the far end of the line. It takes millions of decodings, so give it some minutes.
        </p>
      </Prose>
      <Question
        link={link}
        ask="It takes 20 rounds to reach a failure that happens once in a million. How many for one in a trillion?"
        options={['About 40', 'About 400', 'About 20 million']}
        answer={1}
        proof={{ r: 10499, step: undefined }}
      >
        Each round halves the share, so the rounds grow with the exponent: a trillion is $2^40$.
        Counting would need a million times as long.
      </Question>
    </>
  );
}
