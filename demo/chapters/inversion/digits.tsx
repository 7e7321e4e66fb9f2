import { range } from '../../ui/format.ts';
import { typeset } from '../../ui/text.tsx';
import type { Colour } from '../../ui/theme.ts';

export interface DigitRow {
  name: string;
  /** One byte for each coefficient, which is zero for a zero. */
  bits: Uint8Array;
  colour: Colour;
}

/** A toy's polynomials digit by digit, under the powers of x. Several rows carry their names. */
export function Digits({ rows }: { rows: DigitRow[] }) {
  const spoken = rows.map(({ name, bits }) => `${name}: ${bits.map(Math.sign).join(' ')}`);
  return (
    <div class="digits" role="img" aria-label={spoken.join('; ').replaceAll('$', '')}>
      {rows.length > 1 && (
        <span>
          <small>&nbsp;</small>
          {rows.map(({ name }) => (
            <span key={name}>{typeset(name)}</span>
          ))}
        </span>
      )}
      {range(rows[0]?.bits.length ?? 0).map((power) => (
        <span key={power}>
          <small>{power}</small>
          {rows.map(({ name, bits, colour }) => (
            <b key={name} class={bits[power] ? `one ${colour}` : undefined}>
              {bits[power] ? 1 : 0}
            </b>
          ))}
        </span>
      ))}
    </div>
  );
}
