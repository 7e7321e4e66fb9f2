import type { Lab } from 'bike-wasm/lab';
import { useMemo } from 'preact/hooks';
import { drawCircle } from '../../draw/circle.ts';
import { CODES } from '../../parameters.ts';
import type { PageProps } from '../../shell/pages.ts';
import { Canvas } from '../../ui/canvas.tsx';
import { Figure, Legend, Panel } from '../../ui/figure.tsx';
import { count, plural, roughly } from '../../ui/format.ts';
import { Question } from '../../ui/question.tsx';
import { readSteps, Stepper } from '../../ui/stepper.tsx';
import { Prose } from '../../ui/text.tsx';
import { polynomialOf } from '../../work/inversion.ts';
import { readSubject, Value } from './parts.tsx';

function narrate(r: number, k: number, factor: number): string {
  if (k === 0)
    return `The ${count(r)} coefficients of $a$ stand on a circle, since $x^${r} = 1$. Where will its ones stand in $a^2$? Work it out, then step forward.`;
  if (k === 1)
    return `Squaring moves the coefficient at $i$ to $2i$, modulo ${count(r)}. Nothing is added or lost.`;
  if (k === r - 1)
    return `After ${count(k)} squarings every coefficient is home again: $a^(2^${k}) = a$.`;
  return `${count(k)} squarings move $i$ to $2^${k} i$, which is $${factor} i$ modulo ${count(r)}. That is still a single shuffle.`;
}

export default function Squaring({ link, lab }: PageProps & { lab: Lab }) {
  const { size, toy, subject, controls } = readSubject(link, { toy: 13 });
  const { r, seed } = subject;
  const steps = readSteps(link, r - 1);
  const k = steps.step;
  const a = useMemo(() => polynomialOf(lab, subject), [r, seed]);
  const power = lab.square({ r, polynomial: a, k });
  const target = lab.squaringPermutation({ r, k });
  const ones = lab.positions({ r, polynomial: a });
  const name = ['a', 'a^2'][k] ?? `a^(2^${k})`;
  // The question is about the reader's level, or else level 1.
  const level = size === 'toy' ? 1 : size;
  const real = CODES[level].r;
  const plan = useMemo(() => lab.inversionPlan({ r: real, method: 'itoh-tsujii' }), [real]);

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
          <div class="panel described">
            <Canvas
              class="circle"
              summary={`A circle of ${r} positions, with a chord from each i to ${target[1]} i.`}
              draw={(surface) => drawCircle(surface, target, ones)}
              inputs={[a, k]}
            />
            <Legend
              entries={[
                ['orange ring', 'A one of $a$'],
                k > 0 && ['blue dot', `A one of $${name}$`],
                k > 0 && ['gray line', toy ? 'Where the zeros go' : 'A sample of the other moves'],
              ]}
            />
          </div>
          <Panel title={k ? 'The same ones, in new places' : 'The polynomial'}>
            <Value name="$a$" length={r} bytes={a} colour="orange" written />
            {k > 0 && <Value name={`$${name}$`} length={r} bytes={power} colour="blue" written />}
            {toy && k > 0 && (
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
        ask={`At level ${level} that exponent has ${count(real - 1)} binary digits, nearly all of them ones. How many multiplications does the inverse need?`}
        options={[`About ${roughly(real)}`, 'About 200', 'Fewer than 25']}
        answer={3}
        proofPage="inversion/chain"
        proof={{ size: level, r: undefined, step: plan.links.length + 1 }}
      >
        It needs {plural(plan.multiplications, 'multiplication')}. Any number of squarings is one
        shuffle, so a single multiplication can double the length of a run of ones in the exponent.
      </Question>
    </>
  );
}
