import { CHAIN_METHODS, type ChainMethod } from 'bike-wasm/lab';
import { drawStack } from '../../draw/stack.ts';
import type { PageProps } from '../../shell/pages.ts';
import { Canvas } from '../../ui/canvas.tsx';
import { Segments } from '../../ui/controls.tsx';
import { Figure, Legend, Panel } from '../../ui/figure.tsx';
import { count, plural } from '../../ui/format.ts';
import { NOT_YET_KNOWN, readSteps, Stepper, type Steps } from '../../ui/stepper.tsx';
import { Prose, typeset } from '../../ui/text.tsx';
import { type Answer, useWork } from '../../ui/work.ts';
import { METHOD_NAMES, MultiplyBack, readSubject, Value } from './parts.tsx';

type Chain = Answer<'traceChain'>;

const exponentOf = ({ links }: Chain, value: number) => links[value - 1]?.exponent ?? 1;
const nameOf = (chain: Chain, value: number) => `a_${exponentOf(chain, value)}`;

/** The value that a link shuffles, after its squarings. */
const shuffled = (chain: Chain, { left, k }: Chain['links'][number]) =>
  `(${nameOf(chain, left)})^${k === 1 ? 2 : `(2^${k})`}`;

function narrate(chain: Chain, step: number): string {
  const { links, factors, remainder, multiplications, method, proof } = chain;
  const link = links[step - 1];
  if (step === 0) {
    const plan = factors.map(count).join(' × ') + (remainder ? ` + ${count(remainder)}` : '');
    const route =
      factors.length > 1 || remainder ? `writes that as ${plan}` : 'follows its binary digits';
    return `Start from $a_1 = a$. The goal is $n = r − 2 = ${count(proof.r - 2)}$. ${METHOD_NAMES[method]} ${route}, and gets there in ${multiplications} multiplications.`;
  }
  if (!link)
    return `Multiplying back gives 1. The inverse cost ${multiplications} multiplications, the same ones for every $a$.`;
  if (link.right === undefined)
    return `One last squaring turns $${nameOf(chain, link.left)}$ into the inverse.`;
  const sum = `${count(exponentOf(chain, link.left))} + ${count(link.k)} = ${count(link.exponent)}`;
  return `${sum}. Take $${nameOf(chain, link.left)}$, square it ${link.k === 1 ? 'once' : `${count(link.k)} times in one shuffle`}, and multiply by $${nameOf(chain, link.right)}$. That is multiplication ${step} of ${multiplications}.`;
}

/** Each value is a row, and an arc joins it to each value that it is made from. */
function Graph({ chain, steps }: { chain: Chain; steps: Steps }) {
  const { links, stack } = chain;
  const rows = links.length + 1;
  const current = Math.min(steps.step, links.length);
  const arc = (from: number, to: number, bulge: number, colour: string) => {
    const x = 100 - Math.min(128, bulge + 24 * Math.sqrt(to - from - 1));
    const state = to === steps.step ? `${colour} current` : to < steps.step ? 'slate' : 'gray';
    return (
      <path
        key={`${to} ${colour}`}
        class={state}
        d={`M100 ${from + 0.5}C${x} ${from + 0.5} ${x} ${to + 0.5} 100 ${to + 0.5}`}
      />
    );
  };
  const sum = ({ left, right, k }: Chain['links'][number]) =>
    right === undefined ? 'square' : `${count(exponentOf(chain, left))} + ${count(k)}`;

  return (
    <div class="chain" style={{ '--rows': rows }}>
      <svg viewBox={`0 0 100 ${rows}`} preserveAspectRatio="none" aria-hidden="true">
        {links.map(({ left, right, value }) => [
          arc(left, value, 16, 'blue'),
          right !== undefined && arc(right, value, 34, 'orange'),
        ])}
      </svg>
      <ol>
        {[undefined, ...links].map((link, row) => (
          <li
            key={row}
            class={row > current ? 'ahead' : undefined}
            aria-current={row === current ? 'step' : undefined}
          >
            <b>{link?.operation === 'square' ? typeset('$1/a$') : count(exponentOf(chain, row))}</b>
            <span class="wide-only">{link ? sum(link) : typeset('$a$ itself')}</span>
          </li>
        ))}
      </ol>
      <Canvas
        summary={`The polynomial at each of ${plural(rows, 'link')} of the chain, from sparse at the top to dense below.`}
        draw={(surface) => drawStack(surface, stack, current, 'slate')}
        inputs={[stack, current]}
        onPick={(_, y, { height }) => steps.go(Math.floor((y / height) * rows))}
      />
    </div>
  );
}

function Operands({ chain, step }: { chain: Chain; step: number }) {
  const { links, values, moved, proof } = chain;
  if (step > links.length) return <MultiplyBack proof={proof} />;
  const link = links[step - 1];
  const value = (
    name: string,
    bytes: Uint8Array | undefined,
    colour: 'blue' | 'orange' | 'slate',
  ) =>
    bytes && <Value name={name} length={proof.r} bytes={bytes} colour={colour} written={!link} />;
  if (!link)
    return (
      <Panel title="The polynomial to invert" class="described">
        {value('$a$', values[0], 'blue')}
      </Panel>
    );
  return (
    <Panel title="This link" class="described">
      {link.right === undefined ? (
        <>
          {value(`$${nameOf(chain, link.left)}$`, values[link.left], 'blue')}
          {value('squared is $1/a$', values[step], 'slate')}
        </>
      ) : (
        <>
          {value(`$${shuffled(chain, link)}$`, moved[step - 1], 'blue')}
          {value(`times $${nameOf(chain, link.right)}$`, values[link.right], 'orange')}
          {value(`gives $${nameOf(chain, step)}$`, values[step], 'slate')}
        </>
      )}
    </Panel>
  );
}

export default function ChainPage({ link }: PageProps) {
  const method = link.choice('method', CHAIN_METHODS);
  const { toy, subject, controls } = readSubject(
    link,
    { toy: 29 },
    <Segments
      label="Chain"
      values={CHAIN_METHODS}
      value={method}
      name={(name: ChainMethod) => METHOD_NAMES[name]}
      onChange={(method) => link.set({ method, step: undefined })}
    />,
  );
  const { value: chain, stale } = useWork(
    (jobs) => jobs.traceChain(subject, method),
    [subject, method],
  );
  const steps = readSteps(
    link,
    chain ? chain.links.length + 1 : 0,
    stale ? { most: NOT_YET_KNOWN } : {},
  );

  return (
    <>
      <Prose>
        <p>
          Write $a_n$ for $a^(2^n − 1)$. The inverse is the square of $a_(r−2)$. And there is a way
          to add subscripts: take $a_m$, square it $n$ times, multiply by $a_n$, and you have
          $a_(m+n)$. So the task is a puzzle: get from 1 to $r − 2$ in as few additions as you can.
        </p>
      </Prose>
      {controls}
      <Figure busy={stale}>
        {chain && (
          <>
            <Stepper steps={steps}>{narrate(chain, steps.step)}</Stepper>
            <div class="split">
              <Panel
                title="The addition chain"
                aside={`The ${toy ? '' : `first ${chain.stack.columns} `}coefficients of each $a_n$`}
              >
                <Graph chain={chain} steps={steps} />
                <Legend
                  entries={[
                    ['blue line', 'Shuffled by squarings'],
                    ['orange dashed', 'Multiplied in'],
                  ]}
                />
              </Panel>
              <Operands chain={chain} step={steps.step} />
            </div>
          </>
        )}
      </Figure>
      <Prose>
        <p>
          Itoh and Tsujii double again and again, and add up the doubles that the binary digits of
          $r − 2$ call for. The other chains look for shortcuts. CEA splits $r − 2$ into factors.
          TYT also allows a remainder. SAC begins with a short chain that passes through that
          remainder, and so gets it for free.
        </p>
        <p>
          The chain depends on $r$ alone and never on the key, so its timing gives nothing away.
        </p>
      </Prose>
    </>
  );
}
