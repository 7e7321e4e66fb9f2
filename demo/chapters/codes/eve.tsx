import { dot, line, ruleY, text } from '@observablehq/plot';
import { LEVELS } from 'bike-wasm';
import type { Lab } from 'bike-wasm/lab';
import { useMemo } from 'preact/hooks';
import { CODES } from '../../parameters.ts';
import type { PageProps } from '../../shell/pages.ts';
import { Chart } from '../../ui/chart.tsx';
import { Controls, SeedButton, Slider } from '../../ui/controls.tsx';
import { Figure, Legend, Panel, Verdict } from '../../ui/figure.tsx';
import { count, polynomial, raisedTwo, span } from '../../ui/format.ts';
import { Question } from '../../ui/question.tsx';
import { readSteps, Stepper } from '../../ui/stepper.tsx';
import { Note, Prose } from '../../ui/text.tsx';
import { type Attack, attack, LADDER, narrateCost, narrateTry, TOY_ERRORS } from './attack.ts';
import { MATRIX_LEGEND, Matrix } from './matrix.tsx';

const LENGTHS = [13, 29, 101, 269, 587, 1019, 2027, 4787, ...LEVELS.map((level) => CODES[level].r)];
const MOST_ERRORS = CODES[5].t;
const LANDMARKS = [
  [20, 'A million'],
  [58.6, 'Seconds since the Big Bang'],
  [128, 'Keys of AES-128'],
  [192, 'AES-192'],
  [256, 'AES-256'],
] as const;

const mostErrors = (r: number) => Math.min(MOST_ERRORS, r >> 2);

function Toy({ trace: { code, failed, tries }, step }: { trace: Attack; step: number }) {
  const attempt = tries[step - 1];
  return (
    <div class="board">
      <div class="panel">
        <Matrix
          code={code}
          names={['1', 'h']}
          failed={failed}
          chosen={attempt?.solution ?? []}
          among={attempt?.chosen}
          meaning="flip"
          latest={attempt?.solution.at(-1)}
        />
        <Legend
          entries={[
            ...MATRIX_LEGEND,
            step > 0 && ['pending', 'Faint: left out of her bet'],
            step > 0 && ['blue', 'Needed for the syndrome'],
          ]}
        />
      </div>
      <Panel title="Eve’s tries">
        <Note>{`She has $h = ${polynomial(code.h1)}$, and the syndrome $c_0 = e_0 + e_1 h$.`}</Note>
        <table class="table">
          <thead>
            <tr>
              <th>Try</th>
              <th class="numeric">Errors it needs</th>
            </tr>
          </thead>
          <tbody>
            {span(Math.max(1, step - 5), step).map((i) => (
              <tr key={i}>
                <th>{i}</th>
                <td class="numeric">{tries[i - 1]?.solution.length}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {attempt && (
          <Verdict good={attempt.found}>
            {attempt.found ? 'Few enough' : `More than ${TOY_ERRORS}: try again`}
          </Verdict>
        )}
      </Panel>
    </div>
  );
}

function Cost({ lab, r, t }: { lab: Lab; r: number; t: number }) {
  const at = (r: number, t: number) => ({ t, bits: lab.prangeCost({ r, t }).log2Tries });
  const curve = useMemo(() => span(1, mostErrors(r)).map((t) => at(r, t)), [r]);
  const levels = LEVELS.map((level) => ({ level, ...at(CODES[level].r, CODES[level].t) }));
  const axes = { x: 't', y: 'bits' };
  return (
    <div class="panel described">
      <Chart
        summary={`Eve’s tries against the number of errors, at r = ${r}. Each error about doubles them.`}
        inputs={[r, t]}
        options={(em, width) => ({
          x: { domain: [0, MOST_ERRORS + 25], label: 'Errors, t', ticks: width / 110 },
          y: {
            domain: [0, 290],
            label: 'Tries',
            ticks: span(0, 4).map((i) => 64 * i),
            tickFormat: (bits: number) => (bits ? raisedTwo(bits) : '1'),
          },
          marks: [
            LANDMARKS.map(([y, words]) => [
              ruleY([y], { stroke: 'var(--line)', strokeWidth: 1.5 }),
              text([words], {
                y,
                frameAnchor: y < 100 ? 'right' : 'left',
                dx: y < 100 ? 0 : 4,
                dy: -0.7 * em,
                fill: 'var(--muted)',
              }),
            ]),
            line(curve, { ...axes, stroke: 'var(--blue)', strokeWidth: 3, clip: true }),
            dot(levels, { ...axes, r: 9, stroke: 'var(--orange)', strokeWidth: 2.5 }),
            text(levels, {
              ...axes,
              text: ({ level }) => `Level ${level}`,
              dx: 1.2 * em,
              dy: 1.7 * em,
            }),
            dot([at(r, t)], { ...axes, r: 6, fill: 'var(--blue)', clip: true }),
          ],
        })}
      />
      <Legend
        entries={[
          ['blue line', `Prange’s attack at $r = ${count(r)}$`],
          ['orange ring', 'BIKE’s parameters'],
        ]}
      />
    </div>
  );
}

export default function Eve({ link, lab }: PageProps & { lab: Lab }) {
  const seed = link.seed();
  const trace = useMemo(() => attack(lab, seed), [seed]);
  // The steps are the start, each try on the toy, and then the rungs of the ladder.
  const firstRung = trace.tries.length + 1;
  const { step, last } = readSteps(link, firstRung + LADDER.length - 1);
  const go = (step: number) => link.set({ step, r: undefined, t: undefined }, 'step');
  const rung = LADDER[step - firstRung];
  const r = link.choice('r', LENGTHS, rung?.r);
  const t = link.integer('t', Math.min(rung?.t ?? TOY_ERRORS, mostErrors(r)), 1, mostErrors(r));
  const grown = rung !== undefined || r !== trace.code.r || t !== TOY_ERRORS;
  const grow = (r: number, t: number, drag: string) =>
    link.set({ r, t: Math.min(t, mostErrors(r)), step: Math.max(step, firstRung) }, drag);

  return (
    <>
      <Prose>
        <p>
          Eve has overheard the public key and the ciphertext. Her checks are dense, so counters are
          no use to her. What is left is <em>information-set decoding</em>, which Prange described
          in 1962: guess where the errors are not, and solve for the rest.
        </p>
      </Prose>
      <Controls>
        <Slider label="Checks $r$ =" values={LENGTHS} value={r} onChange={(r) => grow(r, t, 'r')} />
        <Slider
          label="Errors $t$ ="
          values={span(1, mostErrors(r))}
          value={t}
          onChange={(t) => grow(r, t, 't')}
        />
        <SeedButton link={link} clears={{ step: undefined, r: undefined, t: undefined }} />
      </Controls>
      <Figure>
        <Stepper steps={{ step, last, go }}>
          {grown ? narrateCost(r, t, lab.prangeCost({ r, t }).log2Tries) : narrateTry(trace, step)}
        </Stepper>
        {grown ? <Cost lab={lab} r={r} t={t} /> : <Toy trace={trace} step={step} />}
      </Figure>
      <Prose>
        <p>
          Eve picks half of the columns, so each error has about an even chance to be among them.
          All $t$ are, once in about $2^t$ tries, and each try is a whole Gaussian elimination. A
          larger $r$ hardly troubles her. It is there for Alice, who needs that many checks to
          correct that many errors.
        </p>
        <p>
          Better attacks exist. They let a few errors fall outside the guess, and they attack all
          $r$ rotations of the ciphertext at once. They gain little: with errors this sparse, each
          one still about doubles the work, and BIKE’s parameters allow for the savings.
        </p>
      </Prose>
      <Question
        link={link}
        ask="What is the least change to level 1 that doubles the number of Eve’s tries?"
        options={['Twice as many checks', 'Twice as many errors', 'One more error']}
        answer={3}
        proof={{ step: last, r: undefined, t: CODES[1].t + 1 }}
        due={step === firstRung - 1}
      >
        It is one more coin that must land her way. Twice as many errors would square her work, and
        twice as many checks would leave the number of tries almost as it is.
      </Question>
    </>
  );
}
