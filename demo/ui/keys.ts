/** The keyboard, and a clicker, which has only Page Up and Page Down. */
import { useLayoutEffect } from 'preact/hooks';

/** The elements that have their own use for a key. A clicker's keys belong to none of them. */
const OWNERS: Record<string, string> = {
  ArrowLeft: 'input:not(.scrubber)',
  ArrowRight: 'input:not(.scrubber)',
  ' ': 'input:not([type=range]), select, button, summary',
};

/** A key is offered in this order, until it is taken. A bet is a question that is due at a step. */
const TAKERS = ['bet', 'steps', 'question', 'page'] as const;
type Taker = (typeof TAKERS)[number];
const handlers = new Map<Taker, (key: string) => boolean>();

/** The button or menu that has the focus only because it was clicked. */
let clicked: HTMLElement | null | undefined;

addEventListener('pointerdown', ({ target }) => {
  clicked = (target as Element).closest?.<HTMLElement>('button, select');
});

addEventListener('keydown', (press) => {
  const { key } = press;
  if (key === 'Tab') clicked = undefined;
  if (press.defaultPrevented || press.altKey || press.ctrlKey || press.metaKey) return;
  // Space presses a button that was reached with Tab. It does not repeat a click.
  if (key === ' ') clicked?.blur();
  const owner = OWNERS[key];
  if (owner && document.activeElement?.matches(owner)) return;
  if (TAKERS.some((taker) => handlers.get(taker)?.(key))) press.preventDefault();
});

/** Offers plain key presses to `handle`, which returns whether it took one. */
export function useKeys(taker: Taker, handle: (key: string) => boolean) {
  useLayoutEffect(() => {
    handlers.set(taker, handle);
    return () => {
      if (handlers.get(taker) === handle) handlers.delete(taker);
    };
  });
}
