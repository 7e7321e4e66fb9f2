/** Failure rate against r, as SVG: a panel for each result, with the paper's lines beside ours. */
import * as Plot from '@observablehq/plot';
import { type FailureRates, PAPER_LINES } from 'bike-wasm/lab';
import { parseHTML } from 'linkedom';
import { Failure, REFUSED } from './failure.ts';
import { percent, titleOf } from './tables.ts';

/** Okabe and Ito's blue and vermilion, which colour-blind readers can tell apart. */
const [OURS, PAPERS] = ['#0072b2', '#d55e00'];
const DASHES = { 'best-linear-fit': 'none', 'two-large-r': '6 4' };
const PANEL = { width: 440, height: 320 };
const COLUMNS = 2;
const MOST_DECADES = 14;
/** A title's font size and line spacing, and the widest that its letters are on average, in pixels. */
const TITLE = { size: 12, line: 15, letter: 7.5 };

/** Breaks a title into lines that fit a panel: at a space if it can, and else after a comma. */
function titleLines(result: FailureRates, width: number): string[] {
  const most = Math.floor(width / TITLE.letter);
  const line = new RegExp(`\\S.{0,${most}}(?= |$)|\\S.{0,${most}},|\\S.{0,${most}}`, 'g');
  return titleOf(result).match(line) ?? [];
}

/** Any other setting makes it another experiment than the paper's. */
const AS_IN_THE_PAPER = [
  ...['decoder', 'rule', 'steps', 'iterations', 'd', 't', 'seed'],
  ...['method', 'population', 'moves'],
];

function linesOf({ experiment, extrapolations, targetBits }: FailureRates) {
  const { decoder, steps, d, t } = experiment;
  const changed = Object.keys(experiment).some((setting) => !AS_IN_THE_PAPER.includes(setting));
  const paper = PAPER_LINES.filter((row) => row.decoder === decoder && row.steps === steps);
  const published = (changed || d !== 71 || t !== 134 ? [] : paper).flatMap((row) => [
    { ...row.bestLinearFit, method: 'best-linear-fit' as const },
    { ...row.twoLargeR, method: 'two-large-r' as const },
  ]);
  return [
    ...extrapolations.map((line) => ({
      ...line,
      stroke: OURS,
      label: `${line.method.replaceAll('-', ' ')}: 2^-${targetBits} at r = ${line.r} (${line.rInterval.join(' to ')})`,
    })),
    ...published.map((line) => ({
      ...line,
      stroke: PAPERS,
      label: `${line.method.replaceAll('-', ' ')}, Drucker et al.`,
    })),
  ];
}

/** What the axes show, and their ranges, with room for the lines to run on past the points. */
function extentOf(results: FailureRates[]) {
  const sweeps = results.filter(({ experiment }) => experiment.overlaps);
  const across = sweeps.length > 0 ? 'overlap' : 'r';
  if (sweeps.length > 0 && sweeps.length < results.length) {
    throw new Failure(REFUSED, 'a sweep over overlaps cannot share its axes with rates against r');
  }
  const points = results.flatMap((result) => result.points);
  const places = points.map((point) => point[across] ?? 0);
  const [first, last] = [Math.min(...places), Math.max(...places)];
  const span = Math.max(last - first, last / 100, 2);
  const least = Math.min(...points.map(({ interval: [low, high] }) => low || high));
  const decades = Math.max(Math.ceil(-Math.log10(least)) + 1, 3);
  // Rates that only splitting reaches are spoken of in bits.
  const [base, power] = decades > MOST_DECADES ? [2, 16 * Math.ceil(decades / 48)] : [10, 1];
  const steps = Math.ceil(decades / Math.log10(base) / power) + (base === 2 ? 1 : 0);
  const ticks = Array.from({ length: steps + 1 }, (_, i) => base ** (-power * i));
  const tickFormat = base === 2 ? (rate: number) => `2^${Math.round(Math.log2(rate))}` : '.0e';
  const x = [first - span / 12, last + span / (sweeps.length > 0 ? 12 : 4)];
  return { across, x, base, floor: ticks.at(-1) as number, ticks, tickFormat };
}

function marksOf(result: FailureRates, panel: object, extent: ReturnType<typeof extentOf>) {
  const { points, confidence, experiment } = result;
  const { across, x, floor } = extent;
  const splitting = experiment.method === 'splitting';
  const failed = points.filter(({ rate }) => rate > 0);
  // Splitting that found nothing bounds nothing.
  const bounded = points.filter(({ rate, trials }) => rate === 0 && trials > 0 && !splitting);
  const measured = splitting ? 'estimated by splitting' : 'measured';
  const lines = linesOf(result);
  const keyRow = (i: number) =>
    ({ ...panel, frameAnchor: 'bottom-left', dy: -12 - 15 * i }) as const;
  const key = [
    ...lines
      .map(({ stroke, method, label }) => [
        stroke,
        DASHES[method] === 'none' ? '━━━' : '– – –',
        label,
      ])
      .reverse(),
    ...(bounded.length > 0 ? [[OURS, '△', 'no failure: upper bound']] : []),
    [OURS, '●', `${measured}, with ${percent(confidence)} interval`],
  ];
  return [
    ...lines.map(({ slope, intercept, stroke, method }) =>
      Plot.line(x, {
        ...panel,
        x: (r) => r,
        y: (r) => 10 ** Math.min(Math.max(slope * r + intercept, -300), 300),
        stroke,
        strokeDasharray: DASHES[method],
        clip: true,
      }),
    ),
    Plot.ruleX(failed, {
      ...panel,
      x: across,
      y1: (p) => Math.max(p.interval[0], floor),
      y2: (p) => p.interval[1],
      stroke: OURS,
    }),
    Plot.dot(failed, { ...panel, x: across, y: 'rate', fill: OURS, r: 3.5 }),
    Plot.dot(bounded, {
      ...panel,
      x: across,
      y: (p) => p.interval[1],
      stroke: OURS,
      symbol: 'triangle',
    }),
    ...key.flatMap(([fill, sign, label], i) => [
      Plot.text([sign], { ...keyRow(i), dx: 24, fill, textAnchor: 'middle', fontWeight: 'bold' }),
      Plot.text([label], {
        ...keyRow(i),
        dx: 44,
        fontSize: 11,
        fill: 'black',
        stroke: 'white',
        strokeWidth: 4,
      }),
    ]),
  ];
}

export function drawChart(results: FailureRates[]): string {
  const extent = extentOf(results);
  const sweep = extent.across === 'overlap';
  const columns = Math.min(results.length, COLUMNS);
  const rows = Math.ceil(results.length / COLUMNS);
  const scale = results.length === 1 ? 1.5 : 1;
  const titles = results.map((result) => titleLines(result, scale * PANEL.width));
  const heading = TITLE.line * Math.max(...titles.map((lines) => lines.length)) + 20;
  const rowHeight = scale * PANEL.height + heading;
  const panel = (i: number) => ({ fx: () => i % COLUMNS, fy: () => Math.floor(i / COLUMNS) });
  const svg = Plot.plot({
    document: parseHTML('<html></html>').document,
    width: scale * columns * PANEL.width + 70,
    height: rows * rowHeight + 44,
    margin: 20,
    marginLeft: extent.base === 2 ? 76 : 56,
    marginTop: heading,
    marginBottom: 44,
    ariaLabel: `Decoding failure rate against the ${sweep ? 'overlap' : 'block length r'}`,
    ariaDescription: results.map(titleOf).join('. '),
    x: {
      domain: extent.x,
      label: sweep ? 'Overlap' : 'Block length r (lines are extrapolations)',
      ...(sweep && { interval: 1, type: 'linear' }),
      labelAnchor: 'center',
      tickFormat: 'd',
      grid: true,
    },
    y: {
      type: 'log',
      base: extent.base,
      domain: [extent.floor, extent.floor ** -0.025],
      ticks: extent.ticks,
      tickFormat: extent.tickFormat,
      label: 'Failure rate',
      labelAnchor: 'center',
      grid: true,
    },
    fx: { axis: null, padding: 0.05 },
    fy: { axis: null, paddingInner: heading / rowHeight, paddingOuter: 0 },
    marks: [
      Plot.frame({ stroke: '#999' }),
      results.map((result, i) => marksOf(result, panel(i), extent)),
      titles.map((lines, i) =>
        Plot.text([lines.join('\n')], {
          ...panel(i),
          frameAnchor: 'top-left',
          lineAnchor: 'bottom',
          dy: -8,
          fontSize: TITLE.size,
          lineHeight: TITLE.line / TITLE.size,
          fontWeight: 'bold',
        }),
      ),
    ],
  });
  svg.setAttribute('style', 'background: white; color: black; font-size: 12px');
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  return `${svg.outerHTML}\n`;
}
