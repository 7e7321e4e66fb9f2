/** What a link to the chapter's figure says. */
import { type DecoderName, isBikePrime } from 'bike-wasm/lab';
import { useMemo } from 'preact/hooks';
import { CODES, type Code, SIZES, type Size } from '../../parameters.ts';
import type { Link } from '../../shell/link.ts';
import { span } from '../../ui/format.ts';
import type { Puzzle } from '../../work/decoding.ts';
import { DECODER_IDS } from './decoders.ts';

const TOY: Code = { r: 101, d: 7, t: 6 };
export const ZOOMS = [1, 2, 4, 8, 16, 32];

export interface Start {
  size: Size;
  /** At each size, if it is not the usual number. */
  t?: Record<Size, number>;
  versus?: DecoderName;
}

export function useSettings(link: Link, start: Start) {
  const size = link.choice('size', SIZES, start.size);
  const code = size === 'toy' ? TOY : CODES[size];
  const [shortest, longest] = [Math.round(0.58 * code.r), Math.round(1.25 * code.r)];
  const primes = useMemo(() => span(shortest, longest).filter(isBikePrime), [size]);
  const wanted = `a prime from ${shortest} to ${longest} that suits BIKE`;
  const r = link.read('r', code.r, wanted, (text) => primes.find((prime) => `${prime}` === text));
  const mostErrors = size === 'toy' ? 16 : Math.round(1.5 * code.t);
  const error = link.positions('error', 2 * r, 1, mostErrors);
  const t = link.integer('t', start.t?.[size] ?? code.t, 1, mostErrors);
  const puzzle: Puzzle = {
    r,
    d: code.d,
    t: error?.length ?? t,
    run: link.integer('run', 0, 0, code.d),
    seed: link.seed(),
    trial: link.integer('trial', 0, 0, Number.MAX_SAFE_INTEGER),
    h0: link.positions('h0', r, code.d),
    h1: link.positions('h1', r, code.d),
    error,
  };
  const zoom = link.choice('zoom', ZOOMS);
  const at = link.integer('at', undefined, 0, 2 * r - 1);
  const decoder = link.choice('decoder', DECODER_IDS);
  const versus = link.choice('versus', ['none', ...DECODER_IDS] as const, start.versus);
  const decoders = versus === 'none' ? [decoder] : [decoder, versus];
  return { size, code, primes, mostErrors, puzzle, zoom, at, decoder, versus, decoders };
}

export type Settings = ReturnType<typeof useSettings>;
