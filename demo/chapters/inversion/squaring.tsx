import type { Lab } from 'bike-wasm/lab';
import { useMemo } from 'preact/hooks';
import { drawCircle } from '../../draw/circle.ts';
import type { PageProps } from '../../shell/pages.ts';
import { Canvas } from '../../ui/canvas.tsx';
import { Figure, Legend, Panel } from '../../ui/figure.tsx';
import { count, polynomial } from '../../ui/format.ts';
import { Question } from '../../ui/question.tsx';
import { readSteps, Stepper } from '../../ui/stepper.tsx';
import { Prose, typeset } from '../../ui/text.tsx';
import { polynomialOf } from '../../work/inversion.ts';
import { readSubject, Value } from './parts.tsx';

function narrate(r: number, k: number, factor: number): string {
  if (k === 0) return `The ${count(r)} coefficients of $a$ stand on a circle, since $x^${r} = 1$.`;
  if (k === 1)
    return `Squaring moves the coefficient at $i$ to $2i$, modulo ${count(r)}. Nothing is added or lost.`;
  if (k === r - 1)
    return `After ${count(k)} squarings every coefficient is home again: $a^(2^${k}) = a$.`;
  return `${count(k)} squarings move $i$ to $2^${k} i$, which is $${factor} i$ modulo ${count(r)}. That is still a single shuffle.`;
}

export default function Squaring({ link, lab }: PageProps & { lab: Lab }) {
  const { toy, subject, controls } = readSubject(link, { toy: 13 });
  const { r, seed } = subject;
  const steps = readSteps(link, r - 1, { start: 1 });
  const k = steps.step;
  const a = useMemo(() => polynomialOf(lab, subject), [r, seed]);
  const power = lab.square({ r, polynomial: a, k });
  const target = lab.squaringPermutation({ r, k });
  const ones = lab.positions({ r, polynomial: a });
  const name = ['a', 'a^2'][k] ?? `a^(2^${k})`;

  return (
    <>
      <Prose>
        <p>
          Alice’s public key is $h_1 / h_0$. So she needs an <em>inverse</em>: for a polynomial $a$,
          the one that multiplies it to 1. This is most of the work of making a key, and its time
          must not depend on her secret. The first way to do it starts from a gift: squaring is
          nearly free.
        </p>
      </Prose>
      {controls}
      <Figure>
        <Stepper steps={steps}>{narrate(r, k, target[1] ?? 1)}</Stepper>
        <div class="split">
          <div class="panel">
            <Canvas
              class="circle"
              summary={`A circle of ${r} positions, with a chord from each i to ${target[1]} i.`}
              draw={(surface) => drawCircle(surface, target, ones)}
              inputs={[a, k]}
            />
            <Legend
              entries={[
                ['orange ring', 'A one of $a$'],
                ['blue dot', `A one of $${name}$`],
                ['gray line', toy ? 'Where the zeros go' : 'A sample of the other moves'],
              ]}
            />
          </div>
          <Panel title="The same ones, in new places" class="values">
            <Value name="$a$" length={r} bytes={a} colour="orange" />
            {toy && <p>{typeset(`$${polynomial(ones)}$`)}</p>}
            <Value name={`$${name}$`} length={r} bytes={power} colour="blue" />
            {toy && (
              <p class="result">
                {typeset(`$${polynomial(lab.positions({ r, polynomial: power }))}$`)}
              </p>
            )}
            {toy && (
              <table class="table moves">
                <thead>
                  <tr>
                    <th>From</th>
                    <th class="numeric">{`Times ${target[1]}`}</th>
                    <th class="numeric">{`Modulo ${r}`}</th>
                  </tr>
                </thead>
                <tbody>
                  {ones.map((i) => (
                    <tr key={i}>
                      <td>{i}</td>
                      <td class="numeric">{i * (target[1] ?? 1)}</td>
                      <td class="numeric">{target[i]}</td>
                    </tr>
                  ))}
                </tbody>
              </table>
            )}
          </Panel>
        </div>
      </Figure>
      <Prose>
        <p>
          In $(p + q)^2 = p^2 + 2pq + q^2$ the middle term vanishes, since $1 + 1 = 0$. So squaring
          just doubles every exponent. At real size, the chords of that doubling trace a cardioid.
        </p>
        <p>
          Go to the last step. After $r − 1$ squarings $a$ is back. Divide both sides by $a$ twice,
          and you have a formula for the inverse: $1/a = a^(2^(r−1) − 2)$. The exponent is enormous,
          but it is mostly squarings.
        </p>
      </Prose>
      <Question
        link={link}
        ask="At level 1 that exponent has 12,322 binary digits, nearly all of them ones. How many multiplications does the inverse need?"
        options={['About 12,000', 'About 200', 'Fewer than 20']}
        answer={3}
        proof="#/inversion/chain?size=1&step=18"
      >
        Sixteen. Any number of squarings is one shuffle, so a single multiplication can double the
        length of a run of ones in the exponent.
      </Question>
    </>
  );
}
