import { useEffect, useErrorBoundary, useMemo, useRef } from 'preact/hooks';
import { CHAPTERS } from '../chapters/index.ts';
import { useKeys } from '../ui/keys.ts';
import { useLatest } from '../ui/latest.ts';
import { useStore } from '../ui/store.ts';
import { fragment, navigate } from './history.ts';
import { Link } from './link.ts';
import { ChapterMenu, Footer, Header } from './navigation.tsx';
import { Failure, LinkNotice } from './notices.tsx';
import { locate, type Place, placesOf } from './pages.ts';

const PLACES = placesOf(CHAPTERS);

function PageView({ place, link, problem }: { place: Place; link: Link; problem?: string }) {
  const [crash, retry] = useErrorBoundary();
  useEffect(() => retry(), [link]);
  const { value: View, error } = useLatest(() => place.page.load(), []);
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
  useKeys(window, ({ key }) => {
    if (key !== 'PageDown' && key !== 'PageUp') return false;
    const room = document.documentElement.scrollHeight - innerHeight - scrollY;
    const [direction, distance, target] =
      key === 'PageDown' ? [1, room, next] : [-1, scrollY, previous];
    // The browser's own scrolling would not do: a slider or a menu in focus takes these keys.
    if (distance > 2) scrollBy(0, direction * 0.8 * innerHeight);
    else if (target) navigate(target.path);
    return true;
  });
}

export function App() {
  const address = useStore(fragment);
  const { place, query, problem } = locate(PLACES, address);
  const link = useMemo(() => new Link(place.path, query), [address]);
  const index = PLACES.indexOf(place);
  const [previous, next] = [PLACES[index - 1], PLACES[index + 1]];
  usePageTurns(previous, next);

  const heading = useRef<HTMLHeadingElement>(null);
  const shown = useRef(place);
  useEffect(() => {
    document.title = `${place.page.title} · How BIKE works`;
    if (shown.current === place) return;
    shown.current = place;
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [place]);

  return (
    <>
      <Header places={PLACES} current={place} />
      <main>
        <ChapterMenu places={PLACES} current={place} />
        <h1 ref={heading} tabIndex={-1}>
          {place.page.title}
        </h1>
        <PageView key={place.path} place={place} link={link} problem={problem} />
      </main>
      <Footer previous={previous} next={next} />
    </>
  );
}
