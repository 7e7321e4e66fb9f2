import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { useStore } from '../ui/store.ts';
import type { Changes } from './address.ts';
import { arrive } from './history.ts';
import { locate, type Place } from './pages.ts';
import { addressOf, scene } from './scene.ts';

export const Places = createContext<Place[]>([]);

interface PageLinkProps
  extends Pick<JSX.IntrinsicElements['a'], 'class' | 'rel' | 'title' | 'aria-current'> {
  /** The page's path. */
  to: string;
  /** Makes it a link to one picture on that page, which then opens at its figure. */
  showing?: Changes;
  children: ComponentChildren;
}

/** Every link within the demo is one of these, so that the reader's scene goes with them. */
export function PageLink({ to, showing, ...rest }: PageLinkProps) {
  useStore(scene);
  const address = addressOf(locate(useContext(Places), to).place, showing);
  function follow(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    arrive(address, showing ? 'figure' : 'top');
  }
  return <a href={`#/${address}`} onClick={follow} {...rest} />;
}
