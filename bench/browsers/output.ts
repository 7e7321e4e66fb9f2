// The files that a run writes: its report, its chart, and the figures of docs/using/browsers.md.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readDoc } from '../../tests/support/docs.ts';
import { ROOT } from '../../tests/support/package.ts';
import { drawChart } from './chart.ts';
import { describeRun, nativeTable, rivalsTable, targetsTable, timesTable } from './tables.ts';

const rounded = (_, value) => (typeof value === 'number' ? Number(value.toFixed(3)) : value);

/** `report.json` gets `report.svg` beside it. */
export function writeReport(report, file: string, statistic: string) {
  writeFileSync(file, `${JSON.stringify(report, rounded, 1)}\n`);
  if (report.engines.some(({ results }) => results.some((r) => r.operation === 'exchange'))) {
    writeFileSync(`${file.replace(/\.json$/i, '')}.svg`, drawChart(report, statistic));
  }
}

/** Fills each pair of `<!-- name -->` and `<!-- /name -->` in a page. */
export function withFigures(page: string, report) {
  const { statistic } = report;
  const times = (title: string, wanted) => timesTable(report, statistic, title, wanted);
  const isWhole = ({ operation }) => operation.endsWith('exchange');
  const figures = {
    run: `${describeRun(report)} Figures are ${statistic} times.`,
    native: nativeTable(report, statistic),
    targets: targetsTable(report, statistic),
    rivals: rivalsTable(report, statistic),
    warm: times(
      'Warm',
      (each) => each.group === 'bike' || (each.group === 'variants' && isWhole(each)),
    ),
    cold: times('Cold', (each) => each.group === 'cold' && (isWhole(each) || each.level === 1)),
    inversions: times('Inversion', ({ group }) => group === 'inversions'),
  };
  return page.replace(
    /<!-- (\w+) -->.*?<!-- \/\1 -->/gs,
    (_, name) => `<!-- ${name} -->\n\n${figures[name]}\n\n<!-- /${name} -->`,
  );
}

export function writeDocs(report, statistic: string) {
  writeReport({ statistic, ...report }, join(ROOT, 'docs/using/browsers.json'), statistic);
  const page = withFigures(
    readDoc('docs/using/browsers.md'),
    JSON.parse(readDoc('docs/using/browsers.json')),
  );
  writeFileSync(join(ROOT, 'docs/using/browsers.md'), page);
}
