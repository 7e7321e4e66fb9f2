/** The URL's fragment is the page's whole state. This file alone reads and writes it. */
import { createStore } from '../ui/store.ts';

/** Browsers refuse many changes of history in a row, so a scrub is written only this often. */
const WRITE_MS = 350;

/** The slash tells tools that this is a page, and not a place within one. */
const read = () => location.hash.replace(/^#\/?/, '');

export const fragment = createStore(read());

/**
 * The latest move that was not a change of a setting: a link, a turn of the page, or Back. It says
 * where the page opens, and whatever was playing stops when it changes.
 */
export const arrival = createStore<{ at: 'top' | 'figure' }>({ at: read() ? 'figure' : 'top' });

let gesture: string | undefined;
let pending: ReturnType<typeof setTimeout> | undefined;

/** Brings the address bar up to date, and returns the address. */
export function settle(): string {
  if (pending !== undefined) history.replaceState(null, '', `#/${fragment.get()}`);
  clearTimeout(pending);
  pending = undefined;
  return location.href;
}

/** Changes in a row that name the same gesture, such as one drag, share one entry of history. */
export function navigate(target: string, partOf?: string): void {
  if (target === fragment.get()) return;
  if (partOf !== undefined && partOf === gesture) {
    pending ??= setTimeout(settle, WRITE_MS);
  } else {
    settle();
    history.pushState(null, '', `#/${target}`);
  }
  gesture = partOf;
  fragment.set(target);
}

/** Follows a link of the demo's own. */
export function arrive(target: string, at: 'top' | 'figure'): void {
  navigate(target);
  arrival.set({ at });
}

history.scrollRestoration = 'manual';
// Back, Forward and a typed address all come here, and sooner than to `hashchange`.
addEventListener('popstate', () => {
  clearTimeout(pending);
  pending = gesture = undefined;
  fragment.set(read());
  arrival.set({ at: read() ? 'figure' : 'top' });
});
// A click may follow a link, and Back must then return to the very step that was left.
addEventListener('click', settle, { capture: true });
