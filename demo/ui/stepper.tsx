/** The steps of a figure: buttons, a scrubber, the keyboard, and a sentence for each step. */
import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Link } from '../shell/link.ts';
import { count } from './format.ts';
import { Icon } from './icon.tsx';
import { useKeys } from './keys.ts';
import { typeset } from './text.tsx';
import { prefersStillness } from './theme.ts';

export interface Steps {
  /** 0 by default. */
  first?: number;
  step: number;
  last: number;
  go(step: number): void;
}

/** Reads `step`, from 0 to `last`. While `last` is `provisional`, a later step is no mistake. */
export function readSteps(
  link: Link,
  last: number,
  { provisional = false, start = 0 } = {},
): Steps {
  const step = Math.min(last, link.integer('step', start, 0, provisional ? 1e6 : last));
  const go = (to: number) => link.set({ step: Math.max(0, Math.min(last, to)) }, 'step');
  return { step, last, go };
}

/** Few steps play at reading pace. Many play as a film of about this length. */
const FILM_MS = 14_000;
const READING_MS = 2000;

function usePlayback({ step, last, go }: Steps) {
  const [playing, setPlaying] = useState(false);
  useEffect(() => {
    if (!playing) return;
    if (step >= last) return setPlaying(false);
    const pace = Math.min(READING_MS, FILM_MS / last);
    const delay = Math.max(pace, prefersStillness() ? 1000 : 40);
    const timer = setTimeout(() => go(step + Math.round(delay / pace)), delay);
    return () => clearTimeout(timer);
  }, [playing, step, last, go]);

  const toggle = () => {
    if (!playing) go(step >= last ? 0 : step + 1);
    setPlaying(!playing);
  };
  return { playing, toggle, stop: () => setPlaying(false) };
}

const MOVES: Record<string, number> = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };

export function Stepper({ steps, children }: { steps: Steps; children: ComponentChildren }) {
  const { first = 0, step, last } = steps;
  const { playing, toggle, stop } = usePlayback(steps);
  const bar = useRef<HTMLDivElement>(null);
  const go = (to: number) => {
    stop();
    steps.go(to);
  };

  useKeys(document, ({ key }) => {
    const to = step + (MOVES[key] ?? Number.NaN);
    if (key === ' ') toggle();
    else if (to >= first && to <= last) go(to);
    else return key.startsWith('Arrow') && key in MOVES;
    // Someone who steps from across the room cannot scroll to the figure.
    const figure = bar.current?.parentElement?.getBoundingClientRect();
    const { top = 0, bottom = 0 } = figure ?? {};
    if ((top > 0 && bottom > innerHeight) || bottom < innerHeight / 2) {
      scrollBy(0, Math.min(top, bottom - innerHeight + 8));
    }
    return true;
  });

  return (
    <div class="stepper" ref={bar}>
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
