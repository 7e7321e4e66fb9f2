/** What the two pages of the chapter share. */
import { LEVELS, type Level } from 'bike-wasm';
import { useMemo } from 'preact/hooks';
import { CODES } from '../../parameters.ts';
import type { Link } from '../../shell/link.ts';
import { Controls, LevelChoice, SeedButton } from '../../ui/controls.tsx';
import { hex, range } from '../../ui/format.ts';
import type { Steps } from '../../ui/stepper.tsx';
import { ciphertextBits, type Kems, runExchange } from './run.ts';
import './exchange.css';

/** A bit in the midst of c0. */
export const someBit = (level: Level) => Math.floor(CODES[level].r * 0.4567);

export function useExchange(link: Link, kems: Kems) {
  const level = link.choice('level', LEVELS);
  const seed = link.seed();
  const flip = link.integer('flip', undefined, 0, ciphertextBits(level) - 1);
  const exchange = useMemo(() => runExchange(kems[level], seed, flip), [level, seed, flip]);

  const controls = (
    <Controls>
      <LevelChoice link={link} clears={{ flip: undefined }} />
      <SeedButton link={link} />
      <div class="control">
        <span>Tamper with the ciphertext</span>
        <button
          type="button"
          onClick={() => link.set({ flip: flip === undefined ? someBit(level) : undefined })}
        >
          {flip === undefined ? 'Flip a bit' : `Restore bit ${flip}`}
        </button>
      </div>
      <p class="note">Seeded keys are for show, not for secrets.</p>
    </Controls>
  );
  const toggle = (bit: number) => link.set({ flip: bit === flip ? undefined : bit });
  return { level, flip, toggle, exchange, controls };
}

/** The class of a part that comes at some step. Step 0 shows everything. */
export const appearing =
  ({ step }: Steps) =>
  (from: number) =>
    from === (step || 1) ? 'described' : step > 0 && step < from ? 'later' : '';

/** Bytes in hexadecimal, in groups that wrap evenly. */
export function Hex({ name, bytes }: { name: string; bytes: Uint8Array }) {
  return (
    <code class="hex" data-name={name}>
      {range(bytes.length / 4).map((i) => (
        <span key={i}>{hex(bytes.subarray(4 * i, 4 * i + 4))}</span>
      ))}
    </code>
  );
}
