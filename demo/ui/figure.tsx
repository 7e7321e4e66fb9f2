/** The frame of a figure, and its parts. */
import type { ComponentChildren } from 'preact';
import { Icon } from './icon.tsx';
import { typeset } from './text.tsx';

export function Figure({ busy, children }: { busy?: boolean; children: ComponentChildren }) {
  return (
    <div class="figure" aria-busy={busy}>
      {children}
    </div>
  );
}

interface PanelProps {
  title: string;
  /** A remark or a control, across from the title. */
  aside?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

export function Panel({ title, aside, class: extra = '', children }: PanelProps) {
  return (
    <section class={`panel ${extra}`}>
      <header>
        <h2>{typeset(title)}</h2>
        {aside !== undefined && <div class="aside">{typeset(aside)}</div>}
      </header>
      {children}
    </section>
  );
}

/** The classes of a swatch (a colour, and perhaps a shape), and its meaning. */
export type LegendEntry = [swatch: string, label: string];

/** An entry that is `false` is left out. */
export function Legend({ entries }: { entries: (LegendEntry | false)[] }) {
  return (
    <ul class="legend">
      {entries
        .filter((entry) => entry !== false)
        .map(([swatch, label]) => (
          <li key={label}>
            <i class={`swatch ${swatch}`} />
            <span>{typeset(label)}</span>
          </li>
        ))}
    </ul>
  );
}

export function Verdict({ good, children }: { good: boolean; children: string }) {
  return (
    <span class={`verdict ${good ? 'green' : 'red'}`}>
      <Icon name={good ? 'check' : 'cross'} /> <span>{typeset(children)}</span>
    </span>
  );
}
