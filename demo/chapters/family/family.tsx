import { LEVELS } from 'bike-wasm';
import { useMemo } from 'preact/hooks';
import { unpack } from '../../bits.ts';
import type { PageProps } from '../../shell/pages.ts';
import { Bar } from '../../ui/bar.tsx';
import { BitPicture } from '../../ui/bit-picture.tsx';
import { Controls, LevelChoice, SeedButton } from '../../ui/controls.tsx';
import { Figure, Legend, Panel, Verdict } from '../../ui/figure.tsx';
import { count, duration } from '../../ui/format.ts';
import { Question } from '../../ui/question.tsx';
import { readSteps, Stepper } from '../../ui/stepper.tsx';
import { Note, Prose } from '../../ui/text.tsx';
import { type Answer, useRace } from '../../ui/work.ts';
import type { Member } from '../../work/family.ts';
import { MEMBER_IDS, MEMBERS } from './members.ts';
import './family.css';

type Run = Answer<'runMember'>;

/** The step that tells which scheme survived. */
const SURVIVOR = MEMBER_IDS.indexOf('5.1');

const bytesOf = ({ sizes }: Run) => sizes.publicKey + sizes.ciphertext;
const timeOf = ({ times }: Run) => times.keygen + times.encapsulate + times.decapsulate;

function Sent({ title, formula, bytes }: { title: string; formula: string; bytes?: Uint8Array }) {
  const bits = useMemo(() => bytes && unpack(8 * bytes.length, bytes), [bytes]);
  return (
    <Panel title={title} aside={formula}>
      {bits ? <BitPicture name={title} bits={bits} colour="slate" /> : <div class="bits" />}
    </Panel>
  );
}

function Comparison({
  runs,
  current,
  onPick,
}: {
  runs: Partial<Record<Member, Run>>;
  current: Member;
  onPick(index: number): void;
}) {
  const longest = (measure: (run: Run) => number) => Math.max(...Object.values(runs).map(measure));
  return (
    <table class="table family">
      <thead>
        <tr>
          <th>Scheme</th>
          <th class="numeric wide-only">r</th>
          <th class="numeric">
            <Legend entries={[['slate', 'Key']]} />
          </th>
          <th class="numeric">
            <Legend entries={[['gray', 'Ciphertext']]} />
          </th>
          <th class="wide-only bars">Bytes in all</th>
          <th class="bars">
            Time
            <Legend
              entries={[
                ['blue', 'Keys'],
                ['orange', 'Encapsulate'],
                ['purple', 'Decapsulate'],
              ]}
            />
          </th>
        </tr>
      </thead>
      <tbody>
        {MEMBER_IDS.map((member, i) => {
          const run = runs[member];
          return (
            <tr key={member} aria-current={member === current}>
              <th>
                <button type="button" onClick={() => onPick(i)}>
                  {MEMBERS[member].name}
                </button>
              </th>
              <td class="numeric wide-only">{run && count(run.r)}</td>
              <td class="numeric">{run && count(run.sizes.publicKey)}</td>
              <td class="numeric">{run && count(run.sizes.ciphertext)}</td>
              <td class="wide-only">
                {run && (
                  <Bar
                    parts={[
                      [run.sizes.publicKey, 'slate'],
                      [run.sizes.ciphertext, 'gray'],
                    ]}
                    longest={longest(bytesOf)}
                    label={count(bytesOf(run))}
                  />
                )}
              </td>
              <td>
                {run && (
                  <Bar
                    parts={[
                      [run.times.keygen, 'blue'],
                      [run.times.encapsulate, 'orange'],
                      [run.times.decapsulate, 'purple'],
                    ]}
                    longest={longest(timeOf)}
                    label={duration(timeOf(run))}
                  />
                )}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export default function Family({ link }: PageProps) {
  const level = link.choice('level', LEVELS);
  const seed = link.seed();
  const steps = readSteps(link, MEMBER_IDS.length - 1);
  const member = MEMBER_IDS[steps.step] as Member;
  const { results, running, status } = useRace(
    MEMBER_IDS,
    (jobs, name) => jobs.runMember(name, level, seed),
    ['family', level, seed],
  );
  const { story, publicKey, ciphertext, syndrome } = MEMBERS[member];
  const run = results[member];

  return (
    <>
      <Prose>
        <p>
          BIKE entered NIST’s competition in 2017 as three schemes. All three keep a sparse $(h_0,
          h_1)$ secret and end in the same decoding. They differ in how they disguise the key. Each
          one has just run here, beside their descendant.
        </p>
      </Prose>
      <Question
        link={link}
        ask="Only one of the three survived. Which?"
        options={[
          'BIKE-1, with its quick keys',
          'BIKE-2, with its short messages',
          'BIKE-3, with its plainer assumption',
        ]}
        answer={2}
        proof={{ step: SURVIVOR }}
        due={steps.step === SURVIVOR - 1}
      >
        Bytes on the wire cannot be optimised away, but a slow inversion can. That is why so much
        work went into the methods of chapter 4.
      </Question>
      <Controls>
        <LevelChoice link={link} />
        <SeedButton link={link} />
      </Controls>
      <Figure busy={running}>
        <Stepper steps={steps}>{story}</Stepper>
        <div class="sent described">
          <Sent title="Public key" formula={publicKey} bytes={run?.publicKey} />
          <Sent title="Ciphertext" formula={ciphertext} bytes={run?.ciphertext} />
          <Panel title="Alice decodes">
            <Prose>
              <p>{syndrome}</p>
            </Prose>
            {run && (
              <Verdict good={run.agreed}>
                {run.agreed ? 'The secrets are equal' : 'The secrets differ'}
              </Verdict>
            )}
          </Panel>
        </div>
        <Comparison runs={results} current={member} onPick={steps.go} />
        <Note>{`Sizes are in bytes. BIKE-2’s leave out its constant halves, as the papers do. Times: ${status.toLowerCase()}.`}</Note>
      </Figure>
      <Prose>
        <p>
          Compare the shapes of the time bars more than their lengths. The three early schemes run
          as teaching code, partly in JavaScript, which may stop decoding as soon as it is done.
          Today’s BIKE runs in constant time. The shape tells the story: whoever inverts pays for it
          in key generation.
        </p>
      </Prose>
    </>
  );
}
