/** One level of a report. */
import type { Level } from 'bike-wasm';
import {
  describeGap,
  type EngineReport,
  exchangeOf,
  findResult,
  OURS,
  type Result,
} from '../../../bench/suite/results.ts';
import { Bar } from '../../ui/bar.tsx';
import { duration } from '../../ui/format.ts';
import { METHOD_NAMES } from '../inversion/parts.tsx';

interface TableProps {
  engine: EngineReport;
  level: Level;
}

const STEPS = ['keygen', 'encapsulate', 'decapsulate'];

export const timeOf = (result?: Result) => result && duration(result.median / 1000);

function ranking({ engine, level }: TableProps, operation: string): Result[] {
  return engine.results
    .filter((result) => result.level === level && result.operation === operation)
    .sort((a, b) => a.median - b.median);
}

/** One slow rival would shrink all other bars to nothing, so bars stop at this multiple of ours. */
const LONGEST = 5;

export function Exchanges({ engine, level }: TableProps) {
  const ours = exchangeOf(engine, OURS, level)?.median ?? 1;
  const rows = ranking({ engine, level }, 'exchange');
  const longest = Math.min(LONGEST * ours, Math.max(...rows.map(({ median }) => median)));
  return (
    <table class="table suite exchanges">
      <thead>
        <tr>
          <th>Scheme</th>
          <th>A whole exchange</th>
          <th>Against BIKE</th>
          {[...STEPS, 'spread'].map((step) => (
            <th key={step} class="numeric wide-only">
              {step}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ subject, group, median, spread }) => (
          <tr key={subject} aria-current={subject === OURS}>
            <th>{subject}</th>
            <td class={median > longest ? 'cut' : undefined}>
              <Bar
                parts={[[Math.min(median, longest), group === 'rivals' ? 'gray' : 'blue']]}
                longest={longest}
                label={duration(median / 1000)}
              />
            </td>
            <td>{subject !== OURS && describeGap(median, ours)}</td>
            {STEPS.map((operation) => (
              <td key={operation} class="numeric wide-only">
                {timeOf(findResult(engine.results, { group, subject, level, operation }))}
              </td>
            ))}
            <td class="numeric wide-only">{duration(spread / 1000)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Inversions(props: TableProps) {
  const rows = ranking(props, 'invert');
  const longest = rows.at(-1)?.median ?? 1;
  return (
    <table class="table suite inversions">
      <tbody>
        {rows.map(({ subject, median }) => (
          <tr key={subject}>
            <th>{METHOD_NAMES[subject as keyof typeof METHOD_NAMES]}</th>
            <td>
              <Bar parts={[[median, 'blue']]} longest={longest} label={duration(median / 1000)} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
