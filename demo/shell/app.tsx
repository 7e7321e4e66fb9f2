import { useEffect, useErrorBoundary, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { CHAPTERS } from '../chapters/index.ts';
import { useKeys } from '../ui/keys.ts';
import { useLatest } from '../ui/latest.ts';
import { fitsWindow, holdFigure } from '../ui/scroll.ts';
import { useStore } from '../ui/store.ts';
import { arrival, arrive, fragment } from './history.ts';
import { Link } from './link.ts';
import { ChapterMenu, Footer, Header } from './navigation.tsx';
import { Failure, LinkNotice } from './notices.tsx';
import { Places } from './page-link.tsx';
import { locate, type Place, placesOf } from './pages.ts';
import { addressOf, remember } from './scene.ts';

const PLACES = placesOf(CHAPTERS);

function PageView({ place, link, problem }: { place: Place; link: Link; problem?: string }) {
  const [crash, retry] = useErrorBoundary();
  useEffect(() => retry(), [link]);
  const { value: View, error } = useLatest(() => place.page.load(), []);
  // By the time that this runs, the page has read its link.
  useLayoutEffect(() => View && remember(place, link.given()), [View, link]);
  if (crash ?? error) return <Failure error={crash ?? error} />;
  if (!View) return <div class="loading" aria-busy="true" />;
  return (
    <>
      <View link={link} />
      <LinkNotice link={link} problem={problem} />
    </>
  );
}

/** A clicker's keys, once no figure wants them: they scroll, and at either end turn the page. */
function usePageTurns(previous: Place | undefined, next: Place | undefined) {
  useKeys('page', (key) => {
    if (key !== 'PageDown' && key !== 'PageUp') return false;
    const room = document.documentElement.scrollHeight - innerHeight - scrollY;
    const [direction, distance, target] =
      key === 'PageDown' ? [1, room, next] : [-1, scrollY, previous];
    // The browser's own scrolling would not do: a slider or a menu in focus takes these keys.
    if (distance > 2) scrollBy(0, direction * 0.8 * innerHeight);
    else if (target) arrive(addressOf(target), 'top');
    return true;
  });
}

/** A turn of the page starts at its top. Any other link is to a picture, and opens at the figure. */
function useOpening(query: string) {
  const opening = useStore(arrival);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    // On a small screen, a link to a whole page should not skip its first words.
    if (opening.at === 'figure') return holdFigure((figure) => query !== '' || fitsWindow(figure));
  }, [opening]);
}

export function App() {
  const address = useStore(fragment);
  const { place, query, problem } = locate(PLACES, address);
  const link = useMemo(() => new Link(place.path, query), [address]);
  const index = PLACES.indexOf(place);
  const [previous, next] = [PLACES[index - 1], PLACES[index + 1]];
  usePageTurns(previous, next);
  useOpening(query);

  const heading = useRef<HTMLHeadingElement>(null);
  const shown = useRef(place);
  useEffect(() => {
    document.title = `${place.page.title} · How BIKE works`;
    if (shown.current === place) return;
    shown.current = place;
    heading.current?.focus({ preventScroll: true });
  }, [place]);

  return (
    <Places.Provider value={PLACES}>
      <Header places={PLACES} current={place} />
      <main>
        <ChapterMenu places={PLACES} current={place} />
        <h1 ref={heading} tabIndex={-1}>
          {place.page.title}
        </h1>
        <PageView key={place.path} place={place} link={link} problem={problem} />
      </main>
      <Footer previous={previous} next={next} />
    </Places.Provider>
  );
}
