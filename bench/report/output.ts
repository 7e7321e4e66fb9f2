/** The files that a run writes: its report, its chart, and the figures of the docs. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../builds.ts';
import { YARDSTICKS } from '../suite/results.ts';
import type { Kind } from './analysis.ts';
import type { Report } from './report.ts';
import * as tables from './tables.ts';

/** The recorded run, and the pages whose figures come from it. */
export const RECORD = 'docs/using/browsers.json';
export const PAGES = ['docs/using/browsers.md', 'docs/using/performance.md'];

const rounded = (_: string, value: unknown) =>
  typeof value === 'number' ? Number(value.toFixed(3)) : value;

export const toJson = (report: Report) => JSON.stringify(report, rounded, 1);

/** `report.json` gets `report.svg` beside it. */
export async function writeReport(report: Report, file: string): Promise<void> {
  writeFileSync(file, `${toJson(report)}\n`);
  if (report.engines.some(({ results }) => results.some((r) => r.operation === 'exchange'))) {
    // The plotting library is slow to load, and most runs draw nothing.
    const { drawChart } = await import('./chart.ts');
    const chart = drawChart(report, report.statistic ?? 'median');
    writeFileSync(`${file.replace(/\.json$/i, '')}.svg`, chart);
  }
}

/** Fills each pair of `<!-- name -->` and `<!-- /name -->` in a page. */
export function withFigures(page: string, report: Report): string {
  const { statistic = 'median' } = report;
  const times = (title: string, wanted: (kind: Kind) => boolean) =>
    tables.timesTable(report, statistic, title, wanted);
  const isStep = ({ operation }: Kind) =>
    /^(keygen|encapsulate|decapsulate|import)/.test(operation);
  const isOurs = ({ subject }: Kind) => !YARDSTICKS.includes(subject);
  const figures: Record<string, string> = {
    run: `${tables.describeRun(report)} Figures are ${statistic} times.`,
    node: tables.nodeTable(report, statistic),
    memory: tables.memoryTable(report),
    ratios: tables.ratioTables(report, statistic),
    coldRace: tables.coldRaceTable(report),
    targets: tables.targetsTable(report, statistic),
    rivals: tables.rivalsTable(report, statistic),
    warm: times('Warm', (kind) =>
      kind.group === 'bike' ? isOurs(kind) : kind.group === 'variants' && !isStep(kind),
    ),
    cold: times(
      'Cold',
      (kind) =>
        kind.group === 'cold' &&
        isOurs(kind) &&
        (kind.level === 1 || kind.operation === 'load + exchange'),
    ),
    inversions: times('Inversion', ({ group }) => group === 'inversions'),
  };
  return page.replace(/<!-- (\w+) -->.*?<!-- \/\1 -->/gs, (_, name: string) => {
    if (!(name in figures)) throw new Error(`a page asks for '${name}', which is no figure`);
    return [`<!-- ${name} -->`, figures[name], `<!-- /${name} -->`].filter(Boolean).join('\n\n');
  });
}

export async function writeDocs(report: Report): Promise<void> {
  await writeReport(report, join(ROOT, RECORD));
  // The pages show the figures as they were rounded for the record.
  const recorded: Report = JSON.parse(toJson(report));
  for (const page of PAGES.map((name) => join(ROOT, name))) {
    writeFileSync(page, withFigures(readFileSync(page, 'utf8'), recorded));
  }
}
