/** What the chapter's charts are made of. */
import { dot, line, ruleX, text } from '@observablehq/plot';
import type { Extrapolation, FailureRatePoint } from 'bike-wasm/lab';
import { raisedTwo, roughly, span } from '../../ui/format.ts';
import type { Colour } from '../../ui/theme.ts';

export type Placed = FailureRatePoint & { x: number };
export type Line = Pick<Extrapolation, 'slope' | 'intercept'>;

export const byR = (points: FailureRatePoint[] = []): Placed[] =>
  points.map((point) => ({ ...point, x: point.r }));

/** Rates with their intervals. Where nothing has failed there is only a bound, drawn hollow. */
export function rateMarks(points: Placed[], floor: number, r = 5, colour: Colour = 'blue') {
  const begun = points.filter(({ trials }) => trials > 0);
  const stroke = `var(--${colour})`;
  const end = (i: 0 | 1) => (point: Placed) => Math.max(point.interval[i], floor);
  return [
    ruleX(begun, { x: 'x', y1: end(0), y2: end(1), stroke, strokeWidth: 2, strokeOpacity: 0.6 }),
    dot(
      begun.filter(({ failures }) => failures > 0),
      { x: 'x', y: 'rate', fill: stroke, r },
    ),
    dot(
      begun.filter(({ failures }) => failures === 0),
      { x: 'x', y: end(1), stroke: 'var(--blue)', fill: 'var(--surface)', strokeWidth: 2, r },
    ),
  ];
}

/** The legend of those marks. It names a bound only if one is drawn. */
export const rateLegend = (points: Placed[]): ([string, string] | false)[] => [
  ['blue dot', 'Counted, with a 95% interval'],
  points.some(({ trials, failures }) => trials > 0 && failures === 0) && [
    'blue ring',
    'No failure yet: an upper bound',
  ],
];

export function trend({ slope, intercept }: Line, floor: number, colour: Colour, dashes?: string) {
  const ends = [1, floor].map((rate) => [(Math.log10(rate) - intercept) / slope, rate]);
  const stroke = `var(--${colour})`;
  return line(ends, { stroke, strokeDasharray: dashes, strokeWidth: 2.5, clip: true });
}

export const label = (words: string, options: Parameters<typeof text>[1]) =>
  text([0], { text: () => words, ...options });

const oneIn = (rate: number) => (rate > 0.99 ? 'always' : `1 in ${roughly(1 / rate)}`);

const AXIS = { type: 'log', label: 'Failure rate', grid: true } as const;

/** An axis of rates from 1 down to 10^-digits. */
export const decimalAxis = (digits: number) => ({
  ...AXIS,
  domain: [10 ** -digits, 1],
  ticks: span(0, digits).map((i) => 10 ** -i),
  tickFormat: oneIn,
});

/** An axis of rates from 1 down to 2^-bits, with a tick every so many bits. */
export const binaryAxis = (bits: number, every: number) => ({
  ...AXIS,
  base: 2,
  domain: [2 ** -bits, 1],
  ticks: span(0, Math.floor(bits / every)).map((i) => 2 ** (-every * i)),
  tickFormat: (rate: number) => (rate === 1 ? '1' : raisedTwo(Math.log2(rate))),
});
