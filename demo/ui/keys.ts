import { useLayoutEffect } from 'preact/hooks';

/** The elements that have their own use for a key. A clicker's keys belong to none of them. */
const OWNERS: Record<string, string> = {
  ArrowLeft: 'input:not(.scrubber)',
  ArrowRight: 'input:not(.scrubber)',
  ' ': 'input:not([type=range]), select, button, summary',
};

/** Offers plain key presses to `handle`, which returns whether it took one. */
export function useKeys(target: Document | Window, handle: (event: KeyboardEvent) => boolean) {
  useLayoutEffect(() => {
    const listener = (event: Event) => {
      const press = event as KeyboardEvent;
      if (press.defaultPrevented || press.altKey || press.ctrlKey || press.metaKey) return;
      const owner = OWNERS[press.key];
      if (owner && document.activeElement?.matches(owner)) return;
      if (handle(press)) press.preventDefault();
    };
    target.addEventListener('keydown', listener);
    return () => target.removeEventListener('keydown', listener);
  });
}
