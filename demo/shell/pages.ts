/** What a chapter is, and how a fragment such as `inversion/chain?step=3` names one of its pages. */
import type { ComponentType } from 'preact';
import type { Link } from './link.ts';

export interface PageProps {
  link: Link;
}

export interface Page {
  /** The page's name in links. The first page of a chapter goes by the chapter's name alone. */
  id: string;
  /** A word or two, for the chapter's menu. */
  name: string;
  title: string;
  /** The parameters that follow the reader here, each with the name of its setting in the scene. */
  scene: Record<string, string>;
  /** Fetches the page's code, and readies the WebAssembly that it calls. */
  load(): Promise<ComponentType<PageProps>>;
}

export interface Chapter {
  id: string;
  name: string;
  pages: Page[];
}

export interface Place {
  chapter: Chapter;
  /** The chapter's number, from 1. */
  number: number;
  page: Page;
  path: string;
}

/** Every page, in reading order. */
export const placesOf = (chapters: Chapter[]): Place[] =>
  chapters.flatMap((chapter, i) =>
    chapter.pages.map((page, j) => {
      return { chapter, number: i + 1, page, path: j ? `${chapter.id}/${page.id}` : chapter.id };
    }),
  );

/** An unknown page falls back to the start of its chapter, or else to the first page of all. */
export function locate(places: Place[], fragment: string) {
  const [, name = '', query = ''] = /^\/?([^?]*?)\/?(?:\?(.*))?$/s.exec(fragment) ?? [];
  const path = name.toLowerCase();
  const found = places.find((place) =>
    ['', place.path, `${place.chapter.id}/${place.page.id}`].includes(path),
  );
  if (found) return { place: found, query };
  const chapter = places.find((place) => place.path === path.split('/')[0]);
  const problem = `there is no page “${name.slice(0, 40)}”`;
  return { place: chapter ?? (places[0] as Place), query: '', problem };
}
