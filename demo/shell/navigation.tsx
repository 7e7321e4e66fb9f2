import { useEffect, useRef, useState } from 'preact/hooks';
import { Icon } from '../ui/icon.tsx';
import { useStore } from '../ui/store.ts';
import { isDark, toggleTheme } from '../ui/theme.ts';
import { fragment, settle } from './history.ts';
import { PageLink } from './page-link.tsx';
import type { Place } from './pages.ts';

interface MenuProps {
  places: Place[];
  current: Place;
}

/** On a narrow screen a menu scrolls sideways, so it keeps its current entry in the middle. */
function useCentred(current: Place) {
  const menu = useRef<HTMLElement>(null);
  useEffect(() => {
    const entry = menu.current?.querySelector<HTMLElement>('[aria-current]');
    if (!menu.current || !entry) return;
    menu.current.scrollLeft = entry.offsetLeft - (menu.current.clientWidth - entry.clientWidth) / 2;
  }, [current]);
  return menu;
}

function CopyLink() {
  const address = useStore(fragment);
  const [copied, setCopied] = useState<string>();
  // Pages served over plain HTTP have no clipboard. The address bar holds the same link.
  if (!navigator.clipboard) return null;
  const copy = () => navigator.clipboard.writeText(settle()).then(() => setCopied(address));
  const label = copied === address ? 'Link copied' : 'Copy a link to this picture';
  return (
    <button type="button" class="icon" aria-label={label} title={label} onClick={copy}>
      <Icon name={copied === address ? 'check' : 'link'} />
    </button>
  );
}

export function Header({ places, current }: MenuProps) {
  const theme = useStore(isDark) ? 'Switch to light' : 'Switch to dark';
  return (
    <header class="site-header">
      <PageLink class="brand" to="">
        <Icon name="circulant" /> How BIKE works
      </PageLink>
      <nav class="chapters" aria-label="Chapters" ref={useCentred(current)}>
        {places
          .filter(({ path, chapter }) => path === chapter.id)
          .map(({ path, chapter, number }) => (
            <PageLink key={path} to={path} aria-current={chapter === current.chapter || undefined}>
              <span class="number">{number}</span> {chapter.name}
            </PageLink>
          ))}
      </nav>
      <div class="tools">
        <CopyLink />
        <button type="button" class="icon" aria-label={theme} title={theme} onClick={toggleTheme}>
          <Icon name="theme" />
        </button>
      </div>
    </header>
  );
}

export function ChapterMenu({ places, current }: MenuProps) {
  const menu = useCentred(current);
  const pages = places.filter(({ chapter }) => chapter === current.chapter);
  if (pages.length < 2) return null;
  return (
    <nav class="chapter-menu" aria-label="Pages of this chapter" ref={menu}>
      {pages.map(({ path, page, number }, i) => (
        <PageLink key={path} to={path} aria-current={page === current.page ? 'page' : undefined}>
          <span class="number">{`${number}.${i + 1}`}</span> {page.name}
        </PageLink>
      ))}
    </nav>
  );
}

export function Footer({ previous, next }: { previous?: Place; next?: Place }) {
  const turn = (rel: string, label: string, place?: Place) =>
    place && (
      <PageLink to={place.path} rel={rel}>
        <small>{label}</small> {place.page.title}
      </PageLink>
    );
  return (
    <footer class="site-footer">
      <nav class="turns" aria-label="Previous and next page">
        {turn('prev', 'Previous', previous)}
        {turn('next', 'Next', next)}
      </nav>
      <p class="keyboard-only">
        <kbd>←</kbd> <kbd>→</kbd> step, <kbd>Space</kbd> plays, and <kbd>Page Down</kbd> walks
        through everything. The address always links to the picture that you see.
      </p>
      <p>
        The keys on these pages come from the seed in the link: they are for show, not for secrets.
        Every figure is computed in your browser by bike-wasm, which is unaudited. BIKE is not a
        standard.
      </p>
    </footer>
  );
}
