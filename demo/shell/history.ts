/** The URL's fragment is the page's whole state. This file alone reads and writes it. */
import { createStore } from '../ui/store.ts';

/** Browsers refuse too many changes of history in a row, so a scrub is written once it rests. */
const REST_MS = 120;

/** The slash tells tools that this is a page, and not a place within one. */
const read = () => location.hash.replace(/^#\/?/, '');

export const fragment = createStore(read());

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
    clearTimeout(pending);
    pending = setTimeout(settle, REST_MS);
  } else {
    settle();
    history.pushState(null, '', `#/${target}`);
  }
  gesture = partOf;
  fragment.set(target);
}

addEventListener('hashchange', () => {
  clearTimeout(pending);
  pending = gesture = undefined;
  fragment.set(read());
});
// A click may follow a link, and Back must then return to the very step that was left.
addEventListener('click', settle, { capture: true });
