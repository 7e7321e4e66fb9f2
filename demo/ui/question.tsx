import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Changes } from '../shell/address.ts';
import type { Link } from '../shell/link.ts';
import { PageLink } from '../shell/page-link.tsx';
import { span } from './format.ts';
import { Icon } from './icon.tsx';
import { useKeys } from './keys.ts';
import { show } from './scroll.ts';
import { typeset } from './text.tsx';

interface QuestionProps {
  link: Link;
  ask: string;
  options: string[];
  /** The right option, counted from 1. */
  answer: number;
  /** The picture that shows the answer: changes to this one, or to the page at `proofPage`. */
  proof?: Changes;
  proofPage?: string;
  /** Whether the figure's next step gives the answer away, so that a clicker must stop here first. */
  due?: boolean;
  /** The explanation. */
  children: ComponentChildren;
}

/** Predict, then reveal. The link holds the guess, which is `room` after a show of hands. */
export function Question(props: QuestionProps) {
  const { link, ask, options, answer, proof, proofPage, due, children } = props;
  const guesses = [...span(1, options.length), 'room'] as const;
  const guess = link.read('guess', undefined, `one of ${guesses.join(', ')}`, (text) =>
    guesses.find((value) => `${value}` === text),
  );
  const box = useRef<HTMLElement>(null);

  // A clicker's first press puts the question to the room, and its second gives the answer.
  const [asked, revealing] = [useRef(false), useRef(false)];
  useKeys(due ? 'bet' : 'question', (key) => {
    if (key !== 'PageDown' || guess || !box.current) return false;
    const moved = show(box.current);
    revealing.current = asked.current && !moved;
    asked.current = true;
    box.current.focus({ preventScroll: true });
    if (revealing.current) link.set({ guess: 'room' });
    return true;
  });
  useLayoutEffect(() => {
    if (revealing.current && box.current) show(box.current);
    revealing.current = false;
  }, [guess]);

  const verdict = guess === answer ? 'Right.' : 'Not quite.';
  return (
    <section class="question" ref={box} tabIndex={-1}>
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
            <strong>{guess === 'room' ? typeset(`${options[answer - 1]}.`) : verdict}</strong>{' '}
            {typeset(children)}{' '}
            {proof && (
              <PageLink
                to={proofPage ?? link.path}
                showing={proofPage ? proof : { ...link.given(), ...proof }}
              >
                See it happen
              </PageLink>
            )}
          </p>
        )}
      </div>
    </section>
  );
}
