/** A report as Markdown tables, for the terminal and for the docs alike. */
import { markdownTable } from 'markdown-table';
import {
  coldOf,
  describeGap,
  exchangeOf,
  findResult,
  formatTime,
  NATIVE,
  OURS,
  REVISION,
  type Statistic,
  WIDEST,
  YARDSTICKS,
} from '../suite/results.ts';
import {
  type Kind,
  kindOf,
  ratioTo,
  slowdown,
  TARGETS,
  timeOf,
  yardstickTime,
} from './analysis.ts';
import type { Engine, Report } from './report.ts';

type Cell = string | undefined;

/** A column of labels, then figures. A table without rows is left out. */
function table(header: string[], rows: Cell[][]): string {
  const align = header.map((_, i) => (i === 0 ? 'l' : 'r'));
  return rows.length === 0 ? '' : markdownTable([header, ...rows], { align });
}

/** A label, and what fills an engine's cell. */
type Row = [string, (engine: Engine) => Cell];

const byEngine = (corner: string, { engines }: Report, rows: Row[]) =>
  table(
    [corner, ...engines.map(({ name }) => name)],
    rows
      .map(([label, cell]) => [label, ...engines.map(cell)])
      .filter((row) => row.slice(1).some(Boolean)),
  );

function kindsOf({ engines }: Report, wanted: (kind: Kind) => boolean): Kind[] {
  const kinds = engines.flatMap(({ results }) => results.map(kindOf)).filter(wanted);
  return [...new Map(kinds.map((kind) => [JSON.stringify(kind), kind])).values()];
}

const isOursWarm = ({ group, subject }: Kind) => group === 'bike' && subject === OURS;
const labelOf = ({ level, operation }: Kind) => `L${level} ${operation}`;
const nodeOf = ({ engines }: Report) => engines.find(({ name }) => name === 'node');

/** The run's yardsticks, each with a short name, such as "AVX2" for "liboqs 0.13.0 (AVX2)". */
function yardsticksOf({ peer, widestPeer, plan }: Report) {
  const names = { [NATIVE]: peer, [WIDEST]: widestPeer, [REVISION]: plan.against };
  return Object.entries(names).flatMap(([subject, name]) =>
    name ? { subject, name: name.replace(/.*\((.*)\)/, '$1') } : [],
  );
}

/** The times of the results that `wanted` picks. */
export function timesTable(
  report: Report,
  statistic: Statistic,
  title: string,
  wanted: (kind: Kind) => boolean,
) {
  const rows = kindsOf(report, wanted).map(
    (kind): Row => [
      `L${kind.level} ${kind.subject}: ${kind.operation}`,
      (engine) => {
        const result = findResult(engine.results, kind);
        if (!result) return;
        const spread = statistic === 'median' && result.samples > 1;
        return formatTime(result[statistic]) + (spread ? ` (${formatTime(result.spread)})` : '');
      },
    ],
  );
  const corner = `${title}, µs: ${statistic === 'median' ? 'median (spread)' : 'best'}`;
  return byEngine(corner, report, rows);
}

/** Our operations in Node, each beside every yardstick's time and our ratio to it. */
export function nodeTable(report: Report, statistic: Statistic) {
  const node = nodeOf(report);
  if (!node) return '';
  const yardsticks = yardsticksOf(report);
  const rows = kindsOf(report, isOursWarm).map((kind) => [
    labelOf(kind),
    timeOf(node, kind, statistic)?.toFixed(1),
    ...yardsticks.flatMap(({ subject }) => [
      yardstickTime(node, kind, subject, statistic)?.toFixed(1),
      ratioTo(node, kind, subject, statistic)?.toFixed(2),
    ]),
  ]);
  const columns = yardsticks.flatMap(({ name }) => [name, 'Ratio']);
  return table([`Node, µs: ${statistic}`, 'Ours', ...columns], rows);
}

/** For each yardstick, a table of our ratio to it in every engine. */
export function ratioTables(report: Report, statistic: Statistic) {
  const tables = yardsticksOf(report).map(({ subject, name }) => {
    const rows = kindsOf(report, isOursWarm).map(
      (kind): Row => [labelOf(kind), (e) => ratioTo(e, kind, subject, statistic)?.toFixed(2)],
    );
    return byEngine(`Our time / ${name}`, report, rows);
  });
  return tables.filter(Boolean).join('\n\n');
}

/** Cold times vary so much that both statistics are shown. */
export function coldRaceTable(report: Report) {
  const isRaced = ({ group, subject, operation }: Kind) =>
    group === 'cold' && subject === REVISION && ['load + exchange', 'total'].includes(operation);
  const rows = kindsOf(report, isRaced).flatMap((kind) =>
    (['median', 'best'] as const).map(
      (statistic): Row => [
        `${labelOf(kind)}, ${statistic}`,
        (engine) => ratioTo(engine, kind, REVISION, statistic)?.toFixed(2),
      ],
    ),
  );
  return byEngine(`Our cold time / ${report.plan.against}`, report, rows);
}

export function rivalsTable(report: Report, statistic: Statistic) {
  const isRival = ({ group, operation }: Kind) => group === 'rivals' && operation === 'exchange';
  const rows = kindsOf(report, isRival).map(
    ({ subject, level }): Row => [
      `L${level} ${subject}`,
      (engine) => {
        const [rival, ours] = [subject, OURS].map((s) => exchangeOf(engine, s, level)?.[statistic]);
        return rival && ours ? describeGap(rival, ours) : undefined;
      },
    ],
  );
  return byEngine("A rival's exchange, against ours", report, rows);
}

const judge = (value: number | undefined, limit: number, show: (value: number) => string) =>
  value ? `${show(value)} ${value <= limit ? 'met' : 'MISSED'}` : undefined;

export function targetsTable(report: Report, statistic: Statistic) {
  const { toNode, coldMicroseconds } = TARGETS;
  const node = nodeOf(report);
  const rows = kindsOf(report, isOursWarm).map(
    (kind): Row => [
      `${labelOf(kind)} / Node's ≤ ${toNode}`,
      (engine) => {
        const ratio = node && engine !== node ? slowdown(engine, node, kind, statistic) : undefined;
        return judge(ratio, toNode, (value) => value.toFixed(2));
      },
    ],
  );
  const inMs = (time: number) => `${(time / 1000).toFixed(1)} ms`;
  rows.push([
    `Load + first L1 exchange ≤ ${coldMicroseconds / 1000} ms`,
    (engine) => judge(coldOf(engine)?.[statistic], coldMicroseconds, inMs),
  ]);
  return byEngine('Target', report, rows);
}

export function memoryTable({ memory = [] }: Report) {
  const rows = Object.keys(memory[0]?.bytes ?? {}).map((operation) => [
    operation,
    ...memory.map(({ bytes }) => ((bytes[operation] ?? 0) / 1000).toFixed(0)),
  ]);
  return table(['Peak working memory, kB', ...memory.map(({ level }) => `L${level}`)], rows);
}

function labTables({ lab }: Report): string[] {
  if (!lab) return [];
  const { nativeKeygen, inversions, decode, traced } = lab;
  const level1 = inversions.find(({ level }) => level === 1)?.microseconds ?? {};
  const header = ['Inversion, µs: best, at r =', ...inversions.map(({ r }) => `${r}`)];
  if (nativeKeygen) header.push(`L1 / native keygen (${formatTime(nativeKeygen)})`);
  const inverting = Object.entries(level1).map(([name, time]) => [
    name,
    ...inversions.map(({ microseconds }) => microseconds[name]?.toFixed(0)),
    ...(nativeKeygen ? [(time / nativeKeygen).toFixed(1)] : []),
  ]);
  const decoding = Object.keys(decode).map((name) => [
    name,
    ...[decode, traced].map((times) => times[name]?.toFixed(0)),
  ]);
  return [table(header, inverting), table(['L1 decoding, µs: best', 'plain', 'traced'], decoding)];
}

export function describeRun({ machine, peer, widestPeer, engines, plan }: Report) {
  const parts = [
    machine,
    engines.map(({ name, version }) => `${name} ${version}`).join(', '),
    peer && `native ${[peer, widestPeer].filter(Boolean).join(' and ')}`,
    ...Object.entries(plan.load ?? {}).map(([name, value]) => value && `${name} ${value}`),
  ];
  return `${parts.filter(Boolean).join('; ')}.`;
}

export function formatReport(report: Report, statistic: Statistic) {
  const notes = [
    ...report.engines.map((e) => `${e.name}: ${e.knownAnswers.length} known answers passed`),
    ...report.engines.flatMap((e) => e.skipped.map((reason) => `${e.name} skipped ${reason}`)),
    ...report.missing.map(({ name, reason }) => `${name} is missing: ${reason}`),
  ];
  // When Node runs alone, one table holds all the times and ratios of its `bike` group.
  const alone = report.engines.every(({ name }) => name === 'node');
  const isListed = ({ group, subject }: Kind) =>
    group !== 'cold' && !(group === 'bike' && (alone || YARDSTICKS.includes(subject)));
  const parts = [
    describeRun(report),
    timesTable(report, statistic, 'Warm', isListed),
    timesTable(report, statistic, 'Cold', ({ group }) => group === 'cold'),
    rivalsTable(report, statistic),
    nodeTable(report, statistic),
    alone ? '' : ratioTables(report, statistic),
    coldRaceTable(report),
    targetsTable(report, statistic),
    memoryTable(report),
    ...labTables(report),
    notes.join('\n'),
  ];
  return parts.filter(Boolean).join('\n\n');
}
