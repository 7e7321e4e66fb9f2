// A report as Markdown tables, for the terminal and for docs/using/browsers.md alike.
import { markdownTable } from 'markdown-table';
import {
  coldOf,
  describeGap,
  exchangeOf,
  findResult,
  formatTime,
  NATIVE,
  OURS,
} from '../suite/results.ts';
import { ratioToNative, ratioToNode, TARGETS } from './analysis.ts';

const unique = <T>(values: T[]) => [
  ...new Map(values.map((value) => [JSON.stringify(value), value])).values(),
];

/** A column for each engine. `rows` hold a label and the function that fills an engine's cell. */
function table(corner: string, engines, rows: [string, (engine) => string | undefined][]) {
  if (rows.length === 0) return '';
  const cells = rows.map(([label, cell]) => [label, ...engines.map((e) => cell(e) ?? '')]);
  const align = ['l', ...engines.map(() => 'r')];
  return markdownTable([[corner, ...engines.map(({ name }) => name)], ...cells], { align });
}

function kindsOf(engines, wanted: (result) => boolean) {
  const results = engines.flatMap((engine) => engine.results).filter(wanted);
  return unique(
    results.map(({ group, subject, level, operation }) => ({ group, subject, level, operation })),
  ) as { group; subject: string; level; operation: string }[];
}

/** The times of the results that `wanted` picks. */
export function timesTable({ engines }, statistic: string, title: string, wanted) {
  const rows = kindsOf(engines, wanted).map((kind) => [
    `L${kind.level} ${kind.subject}: ${kind.operation}`,
    (engine) => {
      const result = findResult(engine.results, kind);
      if (!result) return;
      const spread = statistic === 'median' && result.samples > 1;
      return formatTime(result[statistic]) + (spread ? ` (${formatTime(result.spread)})` : '');
    },
  ]);
  return table(
    `${title}, µs: ${statistic === 'median' ? 'median (spread)' : 'best'}`,
    engines,
    rows,
  );
}

export function nativeTable({ engines }, statistic: string) {
  const rows = kindsOf(engines, ({ subject }) => subject === NATIVE).map((kind) => [
    `L${kind.level} ${kind.operation}`,
    (engine) => ratioToNative(engine, kind, statistic)?.toFixed(2),
  ]);
  return table('Our time / native liboqs', engines, rows);
}

export function rivalsTable({ engines }, statistic: string) {
  const isRival = ({ group, operation }) => group === 'rivals' && operation === 'exchange';
  const rows = kindsOf(engines, isRival).map(({ subject, level }) => [
    `L${level} ${subject}`,
    (engine) => {
      const [rival, ours] = [subject, OURS].map((s) => exchangeOf(engine, s, level)?.[statistic]);
      return rival && ours && describeGap(rival, ours);
    },
  ]);
  return table("A rival's exchange, against ours", engines, rows);
}

export function targetsTable({ engines }, statistic: string) {
  const judge = (value, limit: number, text: string) =>
    value && `${text} ${value <= limit ? 'met' : 'MISSED'}`;
  const node = engines.find(({ name }) => name === 'node');
  const isWarm = ({ subject, operation }) => node && subject === OURS && operation === 'exchange';
  const rows = kindsOf(engines, isWarm).map(({ level }) => [
    `L${level} exchange / Node's ≤ ${TARGETS.toNode}`,
    (engine) => {
      const ratio = engine !== node ? ratioToNode(engine, node, level, statistic) : undefined;
      return judge(ratio, TARGETS.toNode, ratio?.toFixed(2));
    },
  ]);
  if (engines.some((engine) => coldOf(engine))) {
    rows.push([
      `Load + first L1 exchange ≤ ${TARGETS.coldMicroseconds / 1000} ms`,
      (engine) => {
        const time = coldOf(engine)?.[statistic];
        return judge(time, TARGETS.coldMicroseconds, `${(time / 1000).toFixed(1)} ms`);
      },
    ]);
  }
  return table('Target', engines, rows);
}

export function describeRun({ machine, peer, engines }) {
  const versions = engines.map(({ name, version }) => `${name} ${version}`).join(', ');
  return `${machine}; ${versions}${peer ? `; native ${peer}` : ''}.`;
}

export function formatReport(report, statistic: string) {
  const notes = [
    ...report.engines.map((e) => `${e.name}: ${e.knownAnswers.length} known answers passed`),
    ...report.engines.flatMap((e) => e.skipped.map((reason) => `${e.name} skipped ${reason}`)),
    ...report.missing.map(({ name, reason }) => `${name} is missing: ${reason}`),
  ];
  const parts = [
    describeRun(report),
    timesTable(report, statistic, 'Warm', ({ group }) => group !== 'cold'),
    timesTable(report, statistic, 'Cold', ({ group }) => group === 'cold'),
    rivalsTable(report, statistic),
    nativeTable(report, statistic),
    targetsTable(report, statistic),
    notes.join('\n'),
  ];
  return parts.filter(Boolean).join('\n\n');
}
