/** The steps of a figure: buttons, a scrubber, the keyboard, and a sentence for each step. */
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { arrival } from '../shell/history.ts';
import type { Link } from '../shell/link.ts';
import { count } from './format.ts';
import { Icon } from './icon.tsx';
import { useKeys } from './keys.ts';
import { showFigure } from './scroll.ts';
import { useStore } from './store.ts';
import { typeset } from './text.tsx';
import { prefersStillness } from './theme.ts';

export interface Steps {
  /** 0 by default. */
  first?: number;
  step: number;
  last: number;
  go(step: number): void;
}

/** Stands for the last step of a figure whose steps are still being computed. */
export const NOT_YET_KNOWN = 1e6;

/** Reads `step`, from 0 to `last`. One that is past `last`, up to `most`, shows the last. */
export function readSteps(link: Link, last: number, { most = last, start = 0 } = {}): Steps {
  const step = Math.min(last, link.integer('step', start, 0, most));
  const go = (to: number) => link.set({ step: Math.max(0, Math.min(last, to)) }, 'step');
  return { step, last, go };
}

/** Few steps play at reading pace. Many play as a film of about this length. */
const FILM_MS = 14_000;
const READING_MS = 2000;

function usePlayback({ first = 0, step, last, go }: Steps) {
  // Playing lasts only until the next arrival, or else it would undo the reader's Back.
  const [since, setSince] = useState<object>();
  const playing = since === useStore(arrival);
  const setPlaying = (on: boolean) => setSince(on ? arrival.get() : undefined);
  useEffect(() => {
    if (!playing) return;
    if (step >= last) return setPlaying(false);
    const pace = Math.min(READING_MS, FILM_MS / last);
    const delay = Math.max(pace, prefersStillness() ? 1000 : 40);
    const advance = () => since === arrival.get() && go(step + Math.round(delay / pace));
    const timer = setTimeout(advance, delay);
    return () => clearTimeout(timer);
  }, [playing, step, last, go]);

  const toggle = () => {
    if (!playing) go(step >= last ? first : step + 1);
    setPlaying(!playing);
  };
  return { playing, toggle, stop: () => setPlaying(false) };
}

/** A clicker takes each step of a short figure, and crosses a longer one in a few strides. */
const MOST_SINGLE_STEPS = 40;
const STRIDES = 10;

export function Stepper({ steps, children }: { steps: Steps; children: ComponentChildren }) {
  const { first = 0, step, last } = steps;
  const moved = useRef(false);
  const move = (to: number) => {
    moved.current = true;
    steps.go(to);
  };
  useLayoutEffect(() => {
    if (moved.current) showFigure();
    moved.current = false;
  }, [step]);
  const { playing, toggle, stop } = usePlayback({ ...steps, go: move });
  const go = (to: number) => {
    stop();
    if (to !== step && to >= first && to <= last) move(to);
  };

  useKeys('steps', (key) => {
    const stride = last > MOST_SINGLE_STEPS ? Math.ceil(last / STRIDES) : 1;
    if (key === ' ') toggle();
    else if (key === 'ArrowLeft') go(step - 1);
    else if (key === 'ArrowRight') go(step + 1);
    else if (key === 'PageUp' && step > first) go(Math.max(first, step - stride));
    else if (key === 'PageDown' && step < last) go(Math.min(last, step + stride));
    else return false;
    return true;
  });

  return (
    <div class="stepper">
      <div class="transport">
        <button type="button" class="icon" aria-label="Previous step" onClick={() => go(step - 1)}>
          <Icon name="previous" />
        </button>
        <button
          type="button"
          class="icon primary"
          aria-label={playing ? 'Pause' : 'Play'}
          onClick={toggle}
        >
          <Icon name={playing ? 'pause' : 'play'} />
        </button>
        <button type="button" class="icon" aria-label="Next step" onClick={() => go(step + 1)}>
          <Icon name="next" />
        </button>
        <input
          class="scrubber"
          type="range"
          aria-label="Step"
          min={first}
          max={last}
          value={step}
          onInput={(event) => go(event.currentTarget.valueAsNumber)}
        />
        <span class="position">{`${count(step)} / ${count(last)}`}</span>
      </div>
      <div class="narration" aria-live={playing ? 'off' : 'polite'}>
        {typeset(children)}
      </div>
    </div>
  );
}
