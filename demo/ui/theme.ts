/** Light or dark, and the colours of styles/base.css in a form that a canvas takes. */
import { createStore } from './store.ts';

const system = matchMedia('(prefers-color-scheme: dark)');
export const isDark = createStore(system.matches);

/** Reads the reader's choice of theme, or makes one. A browser may refuse to store anything. */
function chosenTheme(theme?: string) {
  try {
    if (theme) localStorage.setItem('bike-theme', theme);
    return localStorage.getItem('bike-theme');
  } catch {
    return null;
  }
}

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

function followChoice() {
  const theme = chosenTheme();
  setDark(theme ? theme === 'dark' : system.matches);
}

followChoice();
system.addEventListener('change', followChoice);

export function toggleTheme() {
  setDark(!isDark.get());
  chosenTheme(isDark.get() ? 'dark' : 'light');
}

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
