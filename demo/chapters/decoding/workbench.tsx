/** The figure of the whole chapter. Its pages differ in their words and in where they start. */
import { type DecoderName, isBikePrime } from 'bike-wasm/lab';
import { useMemo } from 'preact/hooks';
import { CODES, type Code, SIZES, type Size, sizeName } from '../../parameters.ts';
import type { Changes, Link } from '../../shell/link.ts';
import { Controls, SeedButton, Segments, Select, Slider } from '../../ui/controls.tsx';
import { Figure } from '../../ui/figure.tsx';
import { count, span } from '../../ui/format.ts';
import { readSteps, Stepper } from '../../ui/stepper.tsx';
import { useWork } from '../../ui/work.ts';
import { DECODER_IDS, DECODER_NAMES } from './decoders.ts';
import { narrate } from './narration.ts';
import { RunView, ZOOMS } from './run-view.tsx';
import './decoding.css';

const TOY: Code = { r: 101, d: 7, t: 6 };

const PRESETS: Record<string, Changes> = {
  'A near miss': { size: 1, t: 160, versus: 'none' },
  'A failure': { size: 1, t: 166, versus: 'none' },
  'A weak key': { size: 1, t: 134, run: 40, versus: 'none' },
  'Two decoders': { size: 1, t: 160, versus: 'bike-flip' },
};

export interface Start {
  size: Size;
  /** At that size. */
  t?: number;
  versus?: DecoderName;
}

function useSettings(link: Link, start: Start) {
  const size = link.choice('size', SIZES, start.size);
  const code = size === 'toy' ? TOY : CODES[size];
  const [shortest, longest] = [Math.round(0.58 * code.r), Math.round(1.25 * code.r)];
  const primes = useMemo(() => span(shortest, longest).filter(isBikePrime), [size]);
  const wanted = `a prime from ${shortest} to ${longest} that suits BIKE`;
  const r = link.read('r', code.r, wanted, (text) => primes.find((prime) => `${prime}` === text));
  const mostErrors = size === 'toy' ? 16 : Math.round(1.5 * code.t);
  const puzzle = {
    r,
    d: code.d,
    t: link.integer('t', (size === start.size && start.t) || code.t, 1, mostErrors),
    run: link.integer('run', 0, 0, code.d),
    seed: link.seed(),
    trial: link.integer('trial', 0, 0, Number.MAX_SAFE_INTEGER),
  };
  const view = { zoom: link.choice('zoom', ZOOMS), at: link.integer('at', r, 0, 2 * r - 1) };
  const decoder = link.choice('decoder', DECODER_IDS);
  const versus = link.choice('versus', ['none', ...DECODER_IDS] as const, start.versus);
  return { size, primes, mostErrors, puzzle, view, decoder, versus };
}

export function Workbench({ link, start }: { link: Link; start: Start }) {
  const { size, primes, mostErrors, puzzle, view, decoder, versus } = useSettings(link, start);
  const decoders = versus === 'none' ? [decoder] : [decoder, versus];
  const { value: traces = [], stale } = useWork(
    (jobs) => Promise.all(decoders.map((name) => jobs.traceDecoding(puzzle, name))),
    [puzzle, decoders],
  );
  const last = Math.max(0, ...traces.map(({ frames }) => frames.length - 1));
  const steps = readSteps(link, last, { provisional: stale });
  const runs = traces.map((trace) => {
    const index = Math.min(steps.step, trace.frames.length - 1);
    return { trace, index, sentence: narrate(trace, index) };
  });

  /** A change that may shorten the decoding starts it again, unless the step is sure to exist. */
  const fixedLength = decoders.every((name) =>
    ['bgf', 'bike-flip', 'b', 'bg', 'bgb', 'backflip'].includes(name),
  );
  const keep = fixedLength ? {} : { step: undefined };
  const unzoomed = { zoom: undefined, at: undefined };
  const shortName = (name: DecoderName | 'none') =>
    name === 'none' ? 'None' : DECODER_NAMES[name][0];

  return (
    <>
      <Controls>
        <Segments
          label="Size"
          values={SIZES}
          value={size}
          name={sizeName}
          onChange={(size) => link.reset({ size, decoder, versus, seed: puzzle.seed })}
        />
        <Select
          label="Decoder"
          values={DECODER_IDS}
          value={decoder}
          name={shortName}
          onChange={(decoder) => link.set({ decoder, step: undefined })}
        />
        <Select
          label="Compare with"
          values={['none', ...DECODER_IDS] as const}
          value={versus}
          name={shortName}
          onChange={(versus) => link.set({ versus, step: undefined })}
        />
        <Slider
          label="Errors $t$ ="
          values={span(1, mostErrors)}
          value={puzzle.t}
          onChange={(t) => link.set({ t, ...keep }, 't')}
        />
        <Slider
          label="Checks $r$ ="
          values={primes}
          value={puzzle.r}
          onChange={(r) => link.set({ r, ...unzoomed, ...keep }, 'r')}
        />
        <SeedButton link={link} clears={{ trial: undefined, ...keep }} />
      </Controls>
      <div class="presets">
        <span class="note">Try</span>
        {Object.entries(PRESETS).map(([name, preset]) => (
          <button key={name} type="button" onClick={() => link.reset(preset)}>
            {name}
          </button>
        ))}
        {puzzle.run > 0 && (
          <span class="note">{`This key is weak: ${puzzle.run} of its ones stand in a row.`}</span>
        )}
      </div>
      <Figure busy={stale}>
        {runs.length > 0 && (
          <>
            <Stepper steps={steps}>
              {runs.length === 1
                ? runs[0]?.sentence
                : `Both decoders get the same key and the same ${count(traces[0]?.t ?? 0)} errors, and take their steps together.`}
            </Stepper>
            <div class={runs.length === 1 ? 'runs alone' : 'runs paired'}>
              {runs.map(({ trace, index, sentence }, i) => (
                <div key={i} class="run">
                  <div class="about">
                    <p class="note">
                      <b class="ink">{DECODER_NAMES[trace.decoder][0]}</b> ·{' '}
                      {DECODER_NAMES[trace.decoder][1]}
                    </p>
                    {runs.length > 1 && <p class="sentence">{sentence}</p>}
                  </div>
                  <RunView link={link} trace={trace} index={index} view={view} />
                </div>
              ))}
            </div>
          </>
        )}
      </Figure>
    </>
  );
}
