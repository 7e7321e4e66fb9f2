import { unpack, weightOf } from '../../bits.ts';
import { drawControls } from '../../draw/controls.ts';
import { drawStack } from '../../draw/stack.ts';
import type { Extent } from '../../draw/surface.ts';
import type { PageProps } from '../../shell/pages.ts';
import { BitPicture } from '../../ui/bit-picture.tsx';
import { Canvas } from '../../ui/canvas.tsx';
import { Figure, Legend, Panel } from '../../ui/figure.tsx';
import { count, polynomial, range } from '../../ui/format.ts';
import { NOT_YET_KNOWN, readSteps, Stepper } from '../../ui/stepper.tsx';
import { Note, Prose, typeset } from '../../ui/text.tsx';
import { type Answer, useWork } from '../../ui/work.ts';
import { Digits } from './digits.tsx';
import { MultiplyBack, readSubject } from './parts.tsx';

type Trace = Answer<'traceDivsteps'>;
type Row = Trace['rows'][number];

const COLUMNS = [
  ['f', 'blue', 'shrinks to 1'],
  ['g', 'blue', 'wears away'],
  ['v', 'orange', 'grows into the inverse, reversed'],
  ['w', 'orange', 'grows beside v'],
] as const;

function narrate({ rows, proof: { r, a } }: Trace, step: number, toy: boolean): string {
  const [before, row] = [rows[step - 1], rows[step]];
  if (!row)
    return `After $2r − 1 = ${count(2 * r - 1)}$ divsteps, $f$ has worn down to 1. Read backwards, $v$ holds the inverse.`;
  if (!before) {
    const bits = unpack(r, a);
    const written = toy ? ` = ${polynomial(range(r).filter((i) => bits[i]))}` : '';
    return `To invert $a${written}$, start with $f = x^${r} − 1$ and $g = a$, both written backwards, and with $v = 0$, $w = 1$ and $δ = 1$.`;
  }
  const delta = `Now $δ = ${count(row.delta)}$.`;
  if (row.add.length > 1) {
    return `Divsteps ${count(before.done + 1)} to ${count(row.done)}: ${weightOf(row.add)} of them add $f$ to $g$, and ${weightOf(row.swap)} of those also swap. ${delta}`;
  }
  if (!row.add[0]) return `$g$ started with 0, so it just shifts left. ${delta}`;
  const swap = row.swap[0]
    ? 'As $δ$ was positive, the old $g$ becomes $f$'
    : 'As $δ$ was not positive, $f$ stays';
  return `$g$ started with 1: add $f$ to clear it, and shift. ${swap}. ${delta}`;
}

/** The four polynomials of a toy after some divsteps, digit by digit. */
function Worksheet({ trace: { stacks, rows }, step }: { trace: Trace; step: number }) {
  const digits = COLUMNS.map(([name, colour]) => {
    const { columns, shades } = stacks[name];
    return {
      name: `$${name}$`,
      colour,
      bits: shades.subarray(step * columns, (step + 1) * columns),
    };
  });
  return (
    <Panel
      title={step ? `After divstep ${step}` : 'At the start'}
      aside={`$δ = ${count(rows[step]?.delta ?? 0)}$`}
    >
      <Digits rows={digits} />
    </Panel>
  );
}

/** The two decisions of the latest divsteps. */
function Decisions({ row }: { row: Row }) {
  const decision = (name: 'add' | 'swap', when: string, effect: string) => (
    <div class="value">
      <p>
        <b>{name === 'add' ? 'Add' : 'Swap'}</b>
        {row[name].length === 1 && (
          <b class={row[name][0] ? 'blue' : 'note'}>{row[name][0] ? 'yes' : 'no'}</b>
        )}
      </p>
      <Note>{`${when}: ${effect}.`}</Note>
      {row[name].length > 1 && (
        <BitPicture
          name={`The ${name} bits`}
          bits={row[name]}
          colour={name === 'add' ? 'slate' : 'purple'}
        />
      )}
    </div>
  );
  return (
    <Panel title="The control bits" class="decisions">
      {decision('add', 'If $g$ starts with 1', 'add $f$ to $g$, and $v$ to $w$')}
      {decision(
        'swap',
        'If also $δ > 0$',
        '$f$ and $v$ take the old $g$ and $w$, and $δ$ changes sign',
      )}
      <Note>Then always: shift $g$ left and $v$ right, and add 1 to $δ$.</Note>
    </Panel>
  );
}

export default function Divsteps({ link }: PageProps) {
  const { toy, subject, controls } = readSubject(link, { toy: 13 });
  const { value: trace, stale } = useWork((jobs) => jobs.traceDivsteps(subject), [subject]);
  const rows = trace?.rows ?? [];
  const steps = readSteps(link, rows.length, stale ? { most: NOT_YET_KNOWN } : {});
  const current = Math.min(steps.step, rows.length - 1);
  const row = rows[steps.step];
  const pick = (_: number, y: number, { height }: Extent) =>
    steps.go(Math.floor((y / height) * rows.length));

  return (
    <>
      <Prose>
        <p>
          The other road to an inverse is Euclid’s algorithm, but its running time depends on the
          input. Bernstein and Yang cut it into identical <em>divsteps</em>. Each looks at a single
          bit and a small number, $δ$, and exactly $2r − 1$ of them always suffice.
        </p>
      </Prose>
      {controls}
      <Figure busy={stale}>
        {trace && (
          <>
            <Stepper steps={steps}>{narrate(trace, steps.step, toy)}</Stepper>
            <div class={toy ? 'split divsteps' : 'split slim'}>
              <div class="panel">
                <div class={toy ? 'waterfall' : 'waterfall described'}>
                  <h2>{typeset('$δ$')}</h2>
                  <Canvas
                    summary={`Delta and the control bits, down to divstep ${rows[current]?.done}, where delta is ${rows[current]?.delta}.`}
                    draw={(surface) => drawControls(surface, rows, current, toy)}
                    inputs={[rows, current]}
                    onPick={pick}
                  />
                  {COLUMNS.map(([name, colour, fate]) => [
                    <h2 key={`${name} title`}>{typeset(`$${name}$`)}</h2>,
                    <Canvas
                      key={name}
                      summary={`${name}, with time running down: it ${fate}. Row ${current} of ${rows.length - 1} is marked.`}
                      draw={(surface) =>
                        drawStack(surface, trace.stacks[name], current, colour, toy)
                      }
                      inputs={[rows, current]}
                      onPick={pick}
                    />,
                  ])}
                </div>
                <Legend
                  entries={[
                    ['ink line', '$δ$'],
                    ['purple', 'Swap (left lane)'],
                    ['slate', 'Add (right lane)'],
                  ]}
                />
                <Note>{`Time runs down. ${toy ? 'Each row is one divstep, and each cell one bit. The next row is yours to predict.' : 'Each row is many divsteps, and its shade shows the density of ones.'}`}</Note>
              </div>
              {row ? (
                <div class="panel described">
                  {toy && current > 0 && <Worksheet trace={trace} step={current - 1} />}
                  {toy && <Worksheet trace={trace} step={current} />}
                  <Decisions row={row} />
                </div>
              ) : (
                <MultiplyBack proof={trace.proof} />
              )}
            </div>
          </>
        )}
      </Figure>
      <Prose>
        <p>
          The pair $f$ and $g$ wears away, one bit for each step, while $v$ and $w$ keep the record
          of what was done to it. What the left pair loses, the right pair gains. Real code never
          branches on the two decisions: it turns them into masks and does the same work either way.
        </p>
      </Prose>
    </>
  );
}
