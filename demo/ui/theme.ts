/** Light or dark, and the colours of styles/base.css in a form that a canvas takes. */
import { createStore } from './store.ts';

const system = matchMedia('(prefers-color-scheme: dark)');
export const isDark = createStore(system.matches);

const COLOURS = [
  'surface',
  'well',
  'line',
  'ink',
  'muted',
  'slate',
  'gray',
  'blue',
  'orange',
  'red',
  'green',
  'purple',
] as const;
export type Colour = (typeof COLOURS)[number];
export type Palette = Record<Colour, string>;

let resolved: Palette | undefined;

function setDark(dark: boolean) {
  document.documentElement.dataset.theme = dark ? 'dark' : 'light';
  resolved = undefined;
  isDark.set(dark);
}

system.addEventListener('change', ({ matches }) => setDark(matches));
export const toggleTheme = () => setDark(!isDark.get());

/** Each colour as `rgb(r, g, b)`. */
export function palette(): Palette {
  if (resolved) return resolved;
  const probe = document.body.appendChild(document.createElement('span'));
  const entries = COLOURS.map((name) => {
    probe.style.color = `var(--${name})`;
    return [name, getComputedStyle(probe).color];
  });
  probe.remove();
  resolved = Object.fromEntries(entries) as Palette;
  return resolved;
}

export const prefersStillness = () => matchMedia('(prefers-reduced-motion: reduce)').matches;
