import type { Level } from 'bike-wasm';
import { coldOf, GROUPS } from '../../../bench/suite/results.ts';
import type { PageProps } from '../../shell/pages.ts';
import { Controls, Segments } from '../../ui/controls.tsx';
import { Figure, Panel, Verdict } from '../../ui/figure.tsx';
import { duration } from '../../ui/format.ts';
import { Question } from '../../ui/question.tsx';
import { Note, Prose } from '../../ui/text.tsx';
import { type Report, useSuite } from './run.ts';
import { Exchanges, Inversions, timeOf } from './tables.tsx';
import './browser.css';

const LEVELS = { 1: [1], 3: [3], 5: [5], all: [1, 3, 5] } as const;
const CHOICES = [1, 3, 5, 'all'] as const;
const PASSES = 8;

function Download({ report }: { report: Report }) {
  const json = encodeURIComponent(JSON.stringify(report, null, 1));
  return (
    <a href={`data:application/json,${json}`} download={`bike-wasm-${report.engines[0].name}.json`}>
      Download the result
    </a>
  );
}

function Results({ report }: { report: Report }) {
  const [engine] = report.engines;
  const { levels } = report.plan;
  const first = levels[0] as Level;
  return (
    <>
      <div class="suite-status">
        <Verdict good>{`All ${engine.knownAnswers.length} known answers are right`}</Verdict>
        <Download report={report} />
      </div>
      {levels.map((level) => (
        <Panel
          key={level}
          title={`Level ${level}: a key exchange`}
          aside="Medians. Less is better."
        >
          <Exchanges engine={engine} level={level} />
        </Panel>
      ))}
      {levels.map((level) => (
        <Panel key={level} title={`Level ${level}: one inversion`}>
          <Inversions engine={engine} level={level} />
        </Panel>
      ))}
      <Note>
        Loading BIKE in a new worker and making its first level-{first} exchange took{' '}
        {timeOf(coldOf(engine, first))}. Your browser may have reused code that it compiled earlier.
        Its clock moves in steps of {duration(engine.clockStep / 1000)}, so calls were timed in
        batches.
      </Note>
      {engine.skipped.map((reason) => (
        <p key={reason} class="note">{`Skipped ${reason}`}</p>
      ))}
    </>
  );
}

export default function YourBrowser({ link }: PageProps) {
  const choice = link.choice('level', CHOICES);
  const { report, progress, failure, start, stop } = useSuite();
  const run = () => start({ levels: LEVELS[choice], groups: GROUPS, passes: PASSES });

  return (
    <>
      <Prose>
        <p>
          This is the suite that the project runs in Chromium, Firefox and WebKit. It first checks
          that your browser computes BIKE correctly, then times it beside the other key exchanges
          that a page could use. A level takes some seconds, and nothing is sent anywhere.
        </p>
      </Prose>
      <Controls>
        <Segments
          label="Level"
          values={CHOICES}
          value={choice}
          onChange={(level) => link.set({ level })}
        />
        <button type="button" class="primary run-suite" onClick={progress ? stop : run}>
          {progress ? 'Stop' : 'Run the suite'}
        </button>
      </Controls>
      <Figure busy={Boolean(progress)}>
        {progress && (
          <div class="suite-status">
            <progress value={progress.share} aria-label="The suite’s progress" />
            <span class="note" role="status">
              {progress.doing}
            </span>
          </div>
        )}
        {failure && (
          <p class="failure" role="alert">
            {failure}
            {report && ' Below is the result of the run before.'}
          </p>
        )}
        {report && <Results report={report} />}
        {!(report || progress || failure) && <Note>Nothing is timed until you run the suite.</Note>}
      </Figure>
      <Prose>
        <p>
          HQC is BIKE’s closest relative, and the one that NIST chose. ML-KEM rests on lattices
          rather than codes, and has less arithmetic to do. X25519 is what browsers have long used;
          a large quantum computer would break it.
        </p>
        <p>
          The times compare these packages, and not only their algorithms: HQC here is portable C
          that was not tuned for WebAssembly. The scalar row is our own code without SIMD, which
          shows what working on 128 bits at once is worth.
        </p>
      </Prose>
      <Question
        link={link}
        ask="Which of BIKE’s three calls will be the quickest?"
        options={['Making keys', 'Encapsulating', 'Decapsulating']}
        answer={2}
      >
        Bob needs one product and some hashing. Alice must invert to make her keys, and run seven
        steps of the decoder to decapsulate.
      </Question>
    </>
  );
}
