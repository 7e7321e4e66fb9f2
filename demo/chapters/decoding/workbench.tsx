/** The figure of the whole chapter. Its pages differ in their words and in where they start. */

import type { DecoderName, Lab } from 'bike-wasm/lab';
import { useMemo } from 'preact/hooks';

import type { Changes } from '../../shell/address.ts';
import type { Link } from '../../shell/link.ts';
import { Controls, SeedButton, Select, SizeChoice, Slider } from '../../ui/controls.tsx';
import { Figure } from '../../ui/figure.tsx';
import { span } from '../../ui/format.ts';
import { readSteps, Stepper } from '../../ui/stepper.tsx';
import { useWork } from '../../ui/work.ts';
import { setUp } from '../../work/decoding.ts';
import { DECODER_IDS, DECODER_NAMES } from './decoders.ts';
import { narrate, narratePair } from './narration.ts';
import { RunView } from './run-view.tsx';
import type { Settings } from './settings.ts';
import './decoding.css';

/** Each is for BGF at level 1, with the first seed. */
const PRESETS: Record<string, Changes> = {
  'The usual case': { size: 1, t: 134, versus: 'none' },
  'A near miss': { size: 1, t: 160, versus: 'none' },
  'A failure': { size: 1, t: 166, versus: 'none' },
  'A weak key': { size: 1, t: 134, run: 40, versus: 'none' },
  'Two decoders': { size: 1, t: 160, versus: 'bike-flip' },
};

const MOST_CHECKS_BY_HAND = 130;

/** Goes back from a key and an error that the link spells out to those of the seed. */
const REDRAWN = { h0: undefined, h1: undefined, error: undefined };

type Rival = DecoderName | 'none';
const shortName = (name: Rival) => (name === 'none' ? 'None' : DECODER_NAMES[name][0]);

/** The most steps that these decoders may take. Some stop sooner, when they are done. */
function mostSteps(lab: Lab, puzzle: Settings['puzzle'], names: Rival[]): number {
  const lengths = names.map((decoder) =>
    decoder === 'none' ? 0 : lab.schedule(setUp(puzzle, decoder)).length,
  );
  return Math.max(...lengths);
}

export function Workbench({ lab, link, settings }: { lab: Lab; link: Link; settings: Settings }) {
  const { size, primes, mostErrors, puzzle, zoom, at, decoder, versus, decoders } = settings;
  const { value: traces = [], stale } = useWork(
    (jobs) => Promise.all(decoders.map((name) => jobs.traceDecoding(puzzle, name))),
    [puzzle, decoders],
  );
  const last = Math.max(0, ...traces.map(({ frames }) => frames.length - 1));
  const most = useMemo(() => mostSteps(lab, puzzle, decoders), [puzzle.t, size, decoder, versus]);
  const steps = readSteps(link, last, { most });
  const [alone] = traces.length === 1 ? traces : [];
  const byHand = alone !== undefined && alone.r < MOST_CHECKS_BY_HAND;

  /** The reader stays at their step, as far as the new decoders have one. */
  function change(
    changes: Changes & { t?: number; decoder?: DecoderName; versus?: Rival },
    drag?: string,
  ) {
    const next = { ...puzzle, decoder, versus, ...changes };
    const most = mostSteps(lab, next, [next.decoder, next.versus]);
    link.set(Number(link.given().step) > most ? { ...changes, step: most } : changes, drag);
  }

  function choosePreset(preset: Changes) {
    const { step, zoom, at, guess, ...scene } = link.given();
    const names = Object.keys({ ...scene, ...preset });
    if (names.some((name) => scene[name] !== `${preset[name]}`)) link.reset(preset);
  }

  return (
    <>
      <Controls>
        <SizeChoice
          value={size}
          onChange={(size) => link.reset({ size, decoder, versus, seed: puzzle.seed })}
        />
        <Select
          label="Decoder"
          values={DECODER_IDS}
          value={decoder}
          name={shortName}
          onChange={(decoder) => change({ decoder })}
        />
        <Select
          label="Compare with"
          values={['none', ...DECODER_IDS] as const}
          value={versus}
          name={shortName}
          onChange={(versus) => change({ versus })}
        />
        <Slider
          label="Errors $t$ ="
          values={span(1, mostErrors)}
          value={puzzle.t}
          onChange={(t) => change({ t, error: undefined }, 't')}
        />
        <Slider
          label="Checks $r$ ="
          values={primes}
          value={puzzle.r}
          onChange={(r) => link.set({ r, ...REDRAWN, zoom: undefined, at: undefined }, 'r')}
        />
        <SeedButton link={link} clears={{ ...REDRAWN, trial: undefined }} />
      </Controls>
      <div class="presets">
        <span class="note">Try</span>
        {Object.entries(PRESETS).map(([name, preset]) => (
          <button key={name} type="button" onClick={() => choosePreset(preset)}>
            {name}
          </button>
        ))}
        {puzzle.error && <span class="note">This key and error come from the link.</span>}
        {puzzle.run > 1 && (
          <span class="note">{`${puzzle.run} of this key’s ones stand in a row.`}</span>
        )}
      </div>
      <Figure busy={stale}>
        {traces.length > 0 && (
          <>
            <Stepper steps={steps}>
              {alone ? narrate(alone, steps.step) : narratePair(traces, steps.step)}
            </Stepper>
            <div class={`runs ${byHand ? 'by-hand' : alone ? 'alone' : 'paired described'}`}>
              {traces.map((trace, i) => (
                <div key={i} class="run">
                  <div class="about">
                    <p class="note">
                      <b class="ink">{DECODER_NAMES[trace.decoder][0]}</b> ·{' '}
                      {DECODER_NAMES[trace.decoder][1]}
                    </p>
                    {!alone && <p class="sentence">{narrate(trace, steps.step)}</p>}
                  </div>
                  <RunView {...{ lab, link, trace, zoom, at, byHand }} step={steps.step} />
                </div>
              ))}
            </div>
          </>
        )}
      </Figure>
    </>
  );
}
