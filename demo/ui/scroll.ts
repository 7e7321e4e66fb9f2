/** Keeps in view what the words are about. Nobody can scroll from across a room. */

const MARGIN = 6;

/**
 * Scrolls as little as brings an element into view, or lets it fill the window if it is too tall.
 * `cover` is the height of what hides the top of the window. Returns whether the page moved.
 */
export function show(element: Element, cover = 0): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  const before = scrollY;
  const ends = [top - cover, bottom + MARGIN - innerHeight];
  scrollBy(0, Math.max(Math.min(...ends), Math.min(0, Math.max(...ends))));
  return Math.abs(scrollY - before) > 1;
}

export const fitsWindow = (element: Element) => element.clientHeight <= innerHeight;

/** Shows the whole figure, or on a small screen the part of it that the step describes. */
export function showFigure(): void {
  const figure = document.querySelector('.figure');
  if (!figure) return;
  const [stepper, part] = [figure.querySelector('.stepper'), figure.querySelector('.described')];
  if (fitsWindow(figure) || !stepper || !part) show(figure);
  else show(part, getComputedStyle(stepper).position === 'sticky' ? stepper.clientHeight : 0);
}

/** Holds the figure in view while it loads and grows, until the reader does anything. */
export function holdFigure(wanted: (figure: Element) => boolean): () => void {
  const observer = new ResizeObserver(() => {
    const figure = document.querySelector('.figure');
    if (figure && wanted(figure)) showFigure();
  });
  observer.observe(document.body);
  const holding = new AbortController();
  const release = () => {
    observer.disconnect();
    holding.abort();
  };
  for (const type of ['wheel', 'pointerdown', 'keydown']) {
    addEventListener(type, release, { signal: holding.signal, passive: true, capture: true });
  }
  return release;
}
