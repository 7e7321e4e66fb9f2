import type { ComponentChildren } from 'preact';
import type { Link } from '../shell/link.ts';
import { Icon } from './icon.tsx';
import { typeset } from './text.tsx';

interface QuestionProps {
  link: Link;
  ask: string;
  options: string[];
  /** The right option, counted from 1. */
  answer: number;
  /** The picture that shows the answer. */
  proof?: string;
  /** The explanation. */
  children: ComponentChildren;
}

/** Predict, then reveal. The link holds the guess. */
export function Question({ link, ask, options, answer, proof, children }: QuestionProps) {
  const guess = link.integer('guess', undefined, 1, options.length);
  return (
    <section class="question">
      <h2>Predict</h2>
      <p>{typeset(ask)}</p>
      <div class="options">
        {options.map((option, i) => (
          <button
            key={option}
            type="button"
            class={guess && i + 1 === answer ? 'right' : undefined}
            aria-pressed={guess === i + 1}
            onClick={() => link.set({ guess: i + 1 })}
          >
            {guess && <Icon name={i + 1 === answer ? 'check' : 'cross'} />}
            <span>{typeset(option)}</span>
          </button>
        ))}
      </div>
      <div aria-live="polite">
        {guess && (
          <p class="answer">
            <strong>{guess === answer ? 'Right.' : 'Not quite.'}</strong> {typeset(children)}{' '}
            {proof && (
              <a href={proof} onClick={() => document.querySelector('.figure')?.scrollIntoView()}>
                See it happen
              </a>
            )}
          </p>
        )}
      </div>
    </section>
  );
}
