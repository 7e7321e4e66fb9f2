import { INVERSION_METHODS, type InversionCounts } from 'bike-wasm/lab';
import type { PageProps } from '../../shell/pages.ts';
import { Bar } from '../../ui/bar.tsx';
import { Figure, Panel, Verdict } from '../../ui/figure.tsx';
import { duration, plural } from '../../ui/format.ts';
import { Prose } from '../../ui/text.tsx';
import { useRace } from '../../ui/work.ts';
import { METHOD_NAMES, readSubject } from './parts.tsx';

function describeWork({ multiplications, divsteps }: InversionCounts): string {
  const parts = [
    divsteps && plural(divsteps, 'divstep'),
    multiplications && plural(multiplications, 'product'),
  ];
  return parts.filter(Boolean).join(', ');
}

export default function Race({ link }: PageProps) {
  const { subject, controls } = readSubject(link, { toy: 29, size: 1 });
  const { results, running, status, restart } = useRace(
    INVERSION_METHODS,
    (jobs, method) => jobs.timeInversion(subject, method),
    [subject],
  );
  const finished = Object.values(results);
  const times = finished.map(({ times }) => times.invert);
  const allOne = finished.every(({ isOne }) => isOne);

  return (
    <>
      <Prose>
        <p>
          Seven ways to the same answer, timed on your machine as you watch. Each inverts the same
          polynomial, and each result is multiplied back. A shorter bar is better.
        </p>
      </Prose>
      {controls}
      <Figure busy={running}>
        <Panel
          title={status}
          aside={
            <button type="button" class="ink" onClick={restart}>
              Race again
            </button>
          }
        >
          <table class="table race">
            <thead>
              <tr>
                <th>Method</th>
                <th>Time for one inversion</th>
                <th class="wide-only">Work, as counted</th>
              </tr>
            </thead>
            <tbody>
              {INVERSION_METHODS.map((method) => {
                const result = results[method];
                const time = result?.times.invert ?? 0;
                return (
                  <tr key={method}>
                    <th>{METHOD_NAMES[method]}</th>
                    <td>
                      <Bar
                        parts={[[time, time === Math.min(...times) ? 'blue' : 'gray']]}
                        longest={Math.max(1e-6, ...times)}
                        label={result ? duration(time) : '…'}
                      />
                    </td>
                    <td class="wide-only">{result && describeWork(result.counts)}</td>
                  </tr>
                );
              })}
            </tbody>
          </table>
          <div class={running ? 'later' : ''}>
            <Verdict good={allOne}>
              {allOne ? 'Every inverse multiplies back to 1' : 'An inverse is wrong'}
            </Verdict>
          </div>
        </Panel>
      </Figure>
      <Prose>
        <p>
          The last row is what the key exchange in chapter 1 runs. It is Itoh and Tsujii’s chain
          with a twist: it inverts $a(x) · a(1/x)$, which reads the same in both directions, so its
          products can be much shorter.
        </p>
        <p>
          The order is not a law of nature. WebAssembly has no instruction for multiplying
          polynomials, while most processors do, and an FPGA changes the picture again. Each time
          here includes the check, and at toy size it is mostly the cost of the call.
        </p>
      </Prose>
    </>
  );
}
