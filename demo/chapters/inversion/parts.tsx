/** What the pages of the chapter share: the polynomial to invert, and the check at the end. */
import { isBikePrime } from 'bike-wasm/lab';
import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { unpack, weightOf } from '../../bits.ts';
import { CODES, SIZES, type Size } from '../../parameters.ts';
import type { Link } from '../../shell/link.ts';
import { BitPicture } from '../../ui/bit-picture.tsx';
import { Controls, SeedButton, SizeChoice, Slider } from '../../ui/controls.tsx';
import { Panel, Verdict } from '../../ui/figure.tsx';
import { plural, polynomial, range, span } from '../../ui/format.ts';
import { typeset } from '../../ui/text.tsx';
import type { Colour } from '../../ui/theme.ts';
import type { Proof, Subject } from '../../work/inversion.ts';
import { Digits } from './digits.tsx';
import './inversion.css';

const TOY_PRIMES = span(11, 37).filter(isBikePrime);

export const METHOD_NAMES = {
  'itoh-tsujii': 'Itoh-Tsujii',
  cea: 'CEA',
  tyt: 'TYT',
  sac: 'SAC',
  divsteps: 'Divsteps',
  'jump-divsteps': 'Jumpdivsteps',
  production: 'This KEM',
};

/** `start` is the r of the page's toy, or else a level. */
export function readSubject(
  link: Link,
  start: { toy: number; size?: Size },
  more?: ComponentChildren,
) {
  const size = link.choice('size', SIZES, start.size);
  const toy = size === 'toy';
  const r = toy ? link.choice('r', TOY_PRIMES, start.toy) : CODES[size].r;
  const subject: Subject = { r, d: toy ? (r < 20 ? 3 : 5) : CODES[size].d, seed: link.seed() };
  const controls = (
    <Controls>
      <SizeChoice
        value={size}
        onChange={(size) => link.set({ size, r: undefined, step: undefined })}
      />
      {toy && (
        <Slider
          label="Length $r$ ="
          values={TOY_PRIMES}
          value={r}
          onChange={(r) => link.set({ r, step: undefined }, 'r')}
        />
      )}
      {more}
      <SeedButton link={link} />
    </Controls>
  );
  return { size, toy, subject, controls };
}

interface ValueProps {
  /** A formula, or words. */
  name: string;
  length: number;
  bytes: Uint8Array;
  colour: Colour;
  /** Whether a toy's value is also written as a sum of powers. */
  written?: boolean;
}

/** Up to this many coefficients are shown as digits. That covers every toy. */
const MOST_DIGITS = 80;

/** A polynomial as a picture of its coefficients, from the constant term on. */
export function Value({ name, length, bytes, colour, written }: ValueProps) {
  const bits = useMemo(() => unpack(length, bytes), [length, bytes]);
  return (
    <div class="value">
      <p>
        <span>{typeset(name)}</span> <span class="note">{plural(weightOf(bits), 'one')}</span>
      </p>
      {length > MOST_DIGITS ? (
        <BitPicture name={name.replaceAll('$', '')} bits={bits} colour={colour} />
      ) : (
        <>
          <Digits rows={[{ name, bits, colour }]} />
          {written && (
            <p class="written">
              {typeset(`$${polynomial(range(length).filter((i) => bits[i]))}$`)}
            </p>
          )}
        </>
      )}
    </div>
  );
}

export function MultiplyBack({ proof: { r, a, inverse, product } }: { proof: Proof }) {
  const isOne = product.every((byte, i) => byte === (i === 0 ? 1 : 0));
  return (
    <Panel title="Multiply back" class="described">
      <Value name="$a$" length={r} bytes={a} colour="blue" written />
      <Value name="times its inverse" length={r} bytes={inverse} colour="slate" written />
      <Value name="gives" length={r} bytes={product} colour="green" />
      <Verdict good={isOne}>{isOne ? 'The product is 1' : 'The product is not 1'}</Verdict>
    </Panel>
  );
}
