/** The reader's scene: the settings that follow them from page to page, and their place on each. */
import { LEVELS } from 'bike-wasm';
import { createStore } from '../ui/store.ts';
import { addressWith, type Changes } from './address.ts';
import type { Place } from './pages.ts';

interface Scene {
  /** By the names that the table of contents gives them. One that is missing has its default. */
  settings: Record<string, string | undefined>;
  /** The address at which each page was left, and the part of it that the settings made. */
  visits: Record<string, { address: string; shared: string }>;
}

export const scene = createStore<Scene>({ settings: {}, visits: {} });

const isLevel = (value: string | undefined) => LEVELS.some((level) => `${level}` === value);

function sharedAddress({ path, page }: Place, settings: Scene['settings'], changes?: Changes) {
  const shared = Object.entries(page.scene).map(([name, setting]) => [name, settings[setting]]);
  return addressWith(path, {}, { ...Object.fromEntries(shared), ...changes });
}

/** Takes note of what a page is showing. `given` holds the parameters that it accepted. */
export function remember(place: Place, given: Record<string, string>): void {
  const before = scene.get();
  const settings = { ...before.settings };
  for (const [name, setting] of Object.entries(place.page.scene)) settings[setting] = given[name];
  // A size may be a toy, and a benchmark may run all levels. Other pages can follow only a level.
  const level = given.size ?? given.level;
  if (level !== undefined) settings.level = isLevel(level) ? level : before.settings.level;
  // A flipped bit belongs to the ciphertext of one level.
  if ((settings.level ?? '1') !== (before.settings.level ?? '1')) settings.flip = given.flip;

  const visit = {
    address: addressWith(place.path, given),
    shared: sharedAddress(place, settings),
  };
  scene.set({ settings, visits: { ...before.visits, [place.path]: visit } });
}

/**
 * The address of a page in the reader's scene. Without `changes` that is where they left the page,
 * unless they have since chosen another scene for it.
 */
export function addressOf(place: Place, changes?: Changes): string {
  const { settings, visits } = scene.get();
  const address = sharedAddress(place, settings, changes);
  const visit = visits[place.path];
  return !changes && visit?.shared === address ? visit.address : address;
}
