// The time of a whole exchange: a panel for each level, a row for each subject, a mark for each engine.
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { NATIVE, OURS, type Statistic } from '../suite/results.ts';
import type { Report } from './report.ts';

/** Okabe and Ito's colours, each with a shape of its own. */
const COLOURS = { node: '#009e73', chromium: '#0072b2', firefox: '#d55e00', webkit: '#cc79a7' };
const SYMBOLS = ['square', 'circle', 'triangle', 'diamond'];

export function drawChart({ engines }: Report, statistic: Statistic): string {
  const points = engines.flatMap(({ name, results }) =>
    results
      .filter(({ operation }) => operation === 'exchange')
      .map(({ subject, level, [statistic]: time }) => ({
        engine: name,
        subject,
        level: `Level ${level}`,
        milliseconds: time / 1000,
      })),
  );
  const row = { y: 'subject', fy: 'level' };
  const key = (engine: string, i: number) => {
    const place = { fy: () => points[0]?.level, frameAnchor: 'top-left', dy: -22 } as const;
    return [
      Plot.dot([engine], { ...place, dx: 100 * i, r: 4, stroke: String, symbol: String }),
      Plot.text([engine], { ...place, dx: 100 * i + 10, lineAnchor: 'middle' }),
    ];
  };
  const rows = new Set(points.map(({ subject }) => subject)).size;
  const panels = new Set(points.map(({ level }) => level)).size;

  const chart = Plot.plot({
    document: parseHTML('<html></html>').document,
    width: 760,
    height: 90 + panels * (20 * rows + 20),
    marginLeft: 150,
    marginRight: 70,
    marginTop: 40,
    marginBottom: 45,
    ariaLabel: 'The time of a key exchange in each engine, for BIKE and its rivals',
    x: {
      type: 'log',
      grid: true,
      nice: true,
      ticks: [0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000],
      tickFormat: String,
      label: `Keygen + encapsulate + decapsulate, ${statistic} time in ms (less is better)`,
      labelAnchor: 'center',
      labelArrow: false,
    },
    y: { label: null, tickSize: 0, grid: true },
    fy: { label: null },
    color: { domain: Object.keys(COLOURS), range: Object.values(COLOURS) },
    symbol: { domain: Object.keys(COLOURS), range: SYMBOLS },
    marks: [
      Plot.frame({ stroke: '#999' }),
      Plot.ruleY(
        points.filter(({ subject }) => [OURS, NATIVE].includes(subject)),
        { ...row, stroke: '#fff3c4', strokeWidth: 18 },
      ),
      Plot.dot(points, {
        ...row,
        x: 'milliseconds',
        r: 4,
        stroke: 'engine',
        symbol: 'engine',
        sort: { y: 'x', reduce: 'min' },
      }),
      engines.map(({ name }, i) => key(name, i)),
    ],
  });
  chart.setAttribute('style', 'background: white; color: black; font-size: 12px');
  chart.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  return `${chart.outerHTML}\n`;
}
