/** Failure rate against r, as SVG: a panel for each result, with the paper's lines beside ours. */
import * as Plot from '@observablehq/plot';
import { type FailureRates, PAPER_LINES } from 'bike-wasm/lab';
import { parseHTML } from 'linkedom';
import { titleOf } from './tables.ts';

/** Okabe and Ito's blue and vermilion, which colour-blind readers can tell apart. */
const [OURS, PAPERS] = ['#0072b2', '#d55e00'];
const DASHES = { 'best-linear-fit': 'none', 'two-large-r': '6 4' };
const PANEL = { width: 440, height: 320 };
const COLUMNS = 2;
/** A title's font size and line spacing, and the widest that its letters are on average, in pixels. */
const TITLE = { size: 12, line: 15, letter: 7.5 };

/** Breaks a title into lines that fit a panel: at a space if it can, and else after a comma. */
function titleLines(result: FailureRates, width: number): string[] {
  const most = Math.floor(width / TITLE.letter);
  const line = new RegExp(`\\S.{0,${most}}(?= |$)|\\S.{0,${most}},|\\S.{0,${most}}`, 'g');
  return titleOf(result).match(line) ?? [];
}

function linesOf({ experiment, extrapolations, targetBits }: FailureRates) {
  // Any further setting makes it another experiment than the paper's.
  const { decoder, steps, iterations, d, t, seed, ...settings } = experiment;
  const changed = Object.keys(settings).length > 0;
  const paper = PAPER_LINES.filter((row) => row.decoder === decoder && row.steps === steps);
  const published = (changed || d !== 71 || t !== 134 ? [] : paper).flatMap((row) => [
    { ...row.bestLinearFit, method: 'best-linear-fit' as const },
    { ...row.twoLargeR, method: 'two-large-r' as const },
  ]);
  return [
    ...extrapolations.map((line) => ({
      ...line,
      stroke: OURS,
      label: `${line.method.replaceAll('-', ' ')}: 2^-${targetBits} at r = ${line.r}`,
    })),
    ...published.map((line) => ({
      ...line,
      stroke: PAPERS,
      label: `${line.method.replaceAll('-', ' ')}, Drucker et al.`,
    })),
  ];
}

/** The ranges of both axes, with room for the lines to run on past the points. */
function extentOf(results: FailureRates[]) {
  const points = results.flatMap((result) => result.points);
  const [first, last] = [Math.min, Math.max].map((end) => end(...points.map(({ r }) => r))) as [
    number,
    number,
  ];
  const span = Math.max(last - first, last / 100, 2);
  const least = Math.min(...points.map(({ interval: [low, high] }) => low || high));
  const decades = Math.max(Math.ceil(-Math.log10(least)) + 1, 3);
  return { x: [first - span / 12, last + span / 4], decades };
}

function marksOf(result: FailureRates, panel: object, { x, decades }: ReturnType<typeof extentOf>) {
  const { points, confidence } = result;
  const failed = points.filter(({ failures }) => failures > 0);
  const bounded = points.filter(({ failures, trials }) => failures === 0 && trials > 0);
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
    [OURS, '●', `measured, with ${Number((100 * confidence).toPrecision(6))}% interval`],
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
      x: 'r',
      y1: (p) => Math.max(p.interval[0], 10 ** -decades),
      y2: (p) => p.interval[1],
      stroke: OURS,
    }),
    Plot.dot(failed, { ...panel, x: 'r', y: 'rate', fill: OURS, r: 3.5 }),
    Plot.dot(bounded, {
      ...panel,
      x: 'r',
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
    marginLeft: 56,
    marginTop: heading,
    marginBottom: 44,
    ariaLabel: 'Decoding failure rate against the block length r',
    ariaDescription: results.map(titleOf).join('. '),
    x: {
      domain: extent.x,
      label: 'Block length r (lines are extrapolations)',
      labelAnchor: 'center',
      tickFormat: 'd',
      grid: true,
    },
    y: {
      type: 'log',
      domain: [10 ** -extent.decades, 1.5],
      ticks: Array.from({ length: extent.decades + 1 }, (_, i) => 10 ** -i),
      tickFormat: '.0e',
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
