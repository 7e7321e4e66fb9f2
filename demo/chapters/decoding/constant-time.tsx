import { drawReads } from '../../draw/reads.ts';
import { CODES, SIZES } from '../../parameters.ts';
import type { PageProps } from '../../shell/pages.ts';
import { Bar } from '../../ui/bar.tsx';
import { BitPicture } from '../../ui/bit-picture.tsx';
import { Canvas } from '../../ui/canvas.tsx';
import { Controls, SeedButton, SizeChoice } from '../../ui/controls.tsx';
import { Figure, Panel, Verdict } from '../../ui/figure.tsx';
import { count } from '../../ui/format.ts';
import { Question } from '../../ui/question.tsx';
import { readSteps, Stepper } from '../../ui/stepper.tsx';
import { Prose } from '../../ui/text.tsx';
import { useWork } from '../../ui/work.ts';
import { ROTATIONS, type Rotation, type Rotations } from '../../work/rotation.ts';
import { narrate, SHOWN, SPY_STEP } from './leaks.ts';
import './decoding.css';

const TOY = { r: 4787, d: 5 };
const NAMES: Record<Rotation, string> = {
  plain: 'Plain code',
  barrel: 'Barrel shifter',
  walk: 'Our walk',
};
/** Of a key's positions, so many are written out. */
const LISTED = 5;

function Reads({ trace, step, index }: { trace: Rotations; step: number; index: number }) {
  const method = SHOWN[step];
  const [name, colour] = index ? (['B', 'orange'] as const) : (['A', 'blue'] as const);
  const key = trace.keys[index] ?? [];
  const listed = (numbers: number[]) =>
    `${numbers.slice(0, LISTED).join(', ')}${numbers.length > LISTED ? ', …' : ''}`;
  const bits = new Uint8Array(trace.r);
  for (const position of key) bits[position] = 1;
  const spied = step === SPY_STEP;
  const starts = trace.plain.runs[index]?.starts ?? [];
  return (
    <Panel title={`Key ${name}`} aside={`Ones at ${listed(key)}`}>
      {method ? (
        <Canvas
          summary={`${NAMES[method]} with key ${name}: the address of each of ${count(trace[method].reads)} reads.`}
          draw={(surface) => drawReads(surface, trace[method], index, { colour, spied })}
          inputs={[trace, step]}
        />
      ) : (
        <BitPicture name={`Key ${name}`} bits={bits} colour={colour} />
      )}
      <p class={spied ? 'note red' : 'note'}>
        {spied
          ? `The spy’s guess: just above ${listed(starts.map(({ word }) => trace.plain.wordBits * word))}`
          : method
            ? `Each mark is a read. Its height is the address, in words of ${trace[method].wordBits} bits.`
            : 'Each dot is a one of the key.'}
      </p>
    </Panel>
  );
}

function Costs({ trace, step }: { trace: Rotations; step: number }) {
  const longest = Math.max(...ROTATIONS.map((method) => trace[method].reads));
  return (
    <table class="table rotations">
      <thead>
        <tr>
          <th>Method</th>
          <th>Words read</th>
          <th>For the two keys</th>
        </tr>
      </thead>
      <tbody>
        {ROTATIONS.map((method) => {
          const { reads, differing } = trace[method];
          const later = SHOWN.indexOf(method) > step ? 'later' : undefined;
          return (
            <tr key={method} aria-current={method === SHOWN[step]}>
              <th>{NAMES[method]}</th>
              <td>
                <div class={later}>
                  <Bar parts={[[reads, 'slate']]} longest={longest} label={count(reads)} />
                </div>
              </td>
              <td>
                <div class={later}>
                  <Verdict good={differing === 0}>{differing ? 'Different' : 'The same'}</Verdict>
                </div>
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export default function ConstantTime({ link }: PageProps) {
  const size = link.choice('size', SIZES);
  const { r, d } = size === 'toy' ? TOY : CODES[size];
  const seed = link.seed();
  const steps = readSteps(link, SHOWN.length - 1);
  const { value: trace, stale } = useWork((jobs) => jobs.traceRotations(r, d, seed), [r, seed]);

  return (
    <>
      <Prose>
        <p>
          A right answer is not enough. Another program on Alice’s machine shares her processor’s
          cache, and can time it. Her code must give such a spy nothing to learn. That is called{' '}
          <em>constant time</em>, and it takes more than always finishing at the same moment.
        </p>
      </Prose>
      <Controls>
        <SizeChoice value={size} onChange={(size) => link.set({ size })} />
        <SeedButton link={link} />
      </Controls>
      <Figure busy={stale}>
        {trace && (
          <>
            <Stepper steps={steps}>{narrate(trace, steps.step)}</Stepper>
            <div class="split even reads described">
              <Reads trace={trace} step={steps.step} index={0} />
              <Reads trace={trace} step={steps.step} index={1} />
            </div>
            <Costs trace={trace} step={steps.step} />
          </>
        )}
      </Figure>
      <Prose>
        <p>
          So the rule is that no branch and no address may depend on a secret. A real spy sees less
          than this one: a line of the cache holds four of these words, and the timing is noisy. But
          every position that she narrows down shrinks her search for the key.
        </p>
        <p>
          The barrel shifter is the method of “QC-MDPC decoders with several shades of gray”. The
          walk is this package’s own. It sorts the positions without branching, and adds stops of
          its own to keep every gap short, so that the number of stops depends only on $r$ and on
          the weight of the key. Reads are not all of the cost: the walk also does more with each
          word once it has it.
        </p>
      </Prose>
      <Question
        link={link}
        ask="Plain code runs exactly the same instructions for every key. What can a spy on the cache still learn?"
        options={['Nothing', 'Only the number of ones', 'Roughly where every one is']}
        answer={3}
        proof={{ step: SPY_STEP }}
        due={steps.step === 0}
      >
        The instructions are the same, but the addresses that they read are the key’s positions.
      </Question>
    </>
  );
}
