import { INVERSION_METHODS, type InversionCounts, type InversionMethod } from 'bike-wasm/lab';
import type { PageProps } from '../../shell/pages.ts';
import { Bar } from '../../ui/bar.tsx';
import { Figure, Panel, Verdict } from '../../ui/figure.tsx';
import { duration, plural } from '../../ui/format.ts';
import { readSteps, Stepper } from '../../ui/stepper.tsx';
import { Prose } from '../../ui/text.tsx';
import { useRace } from '../../ui/work.ts';
import { METHOD_NAMES, readSubject } from './parts.tsx';

/** What there is to go on, for a bet. */
const FORM: Record<InversionMethod, string> = {
  'itoh-tsujii': 'Doubles, by the binary digits of r − 2',
  cea: 'Splits r − 2 into factors',
  tyt: 'Factors, and a remainder',
  sac: 'Factors, and a remainder for free',
  divsteps: 'Euclid: only shifts and additions',
  'jump-divsteps': 'Euclid, in recursive jumps',
  production: 'Itoh-Tsujii, with shorter products',
};

function describeWork({ multiplications, divsteps }: InversionCounts): string {
  const parts = [
    divsteps && plural(divsteps, 'divstep'),
    multiplications && plural(multiplications, 'product'),
  ];
  return parts.filter(Boolean).join(', ');
}

export default function Race({ link }: PageProps) {
  const { subject, controls } = readSubject(link, { toy: 29, size: 1 });
  const steps = readSteps(link, 1);
  const started = steps.step > 0;
  const {
    results: timed,
    running,
    status,
    restart,
  } = useRace(
    INVERSION_METHODS,
    (jobs, method) => jobs.timeInversion(subject, method),
    ['inversions', subject],
    started,
  );
  const results = started ? timed : {};
  const finished = Object.values(results);
  const times = finished.map(({ times }) => times.invert);
  const allOne = finished.every(({ isOne }) => isOne);
  const leader = INVERSION_METHODS.find(
    (method) => results[method]?.times.invert === Math.min(...times),
  );
  const standing = leader
    ? `${running ? 'In the lead' : 'The winner'}: ${METHOD_NAMES[leader]}, with ${duration(Math.min(...times))}. The slowest takes ${duration(Math.max(...times))}.`
    : 'They are off.';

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
        <Stepper steps={steps}>
          {started
            ? standing
            : 'Place your bets: which will be first, and which last? Step forward to start the race.'}
        </Stepper>
        <Panel
          class="described"
          title={started ? status : 'At the starting line'}
          aside={
            started && (
              <button type="button" class="ink" onClick={restart}>
                Race again
              </button>
            )
          }
        >
          <table class="table race">
            <thead>
              <tr>
                <th>Method</th>
                <th>{started ? 'Time for one inversion' : 'How it works'}</th>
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
                      {!started && <span class="note">{FORM[method]}</span>}
                      {result && (
                        <Bar
                          parts={[[time, method === leader ? 'blue' : 'gray']]}
                          longest={Math.max(...times)}
                          label={duration(time)}
                        />
                      )}
                    </td>
                    <td class="wide-only">{result && describeWork(result.counts)}</td>
                  </tr>
                );
              })}
            </tbody>
          </table>
          <div class={running || !started ? 'later' : ''}>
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
