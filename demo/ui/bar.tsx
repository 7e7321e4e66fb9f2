import type { Colour } from './theme.ts';

interface BarProps {
  /** The parts of the bar, end to end. */
  parts: [length: number, colour: Colour][];
  /** The length that fills the row. */
  longest: number;
  label: string;
}

/** A bar for the cell of a table, with its value at its end. */
export function Bar({ parts, longest, label }: BarProps) {
  return (
    <span class="bar">
      {parts.map(([length, colour]) => (
        <i key={colour} class={colour} style={{ '--share': length / longest }} />
      ))}
      <b>{label}</b>
    </span>
  );
}
