/** Each run has a worker of its own. Only this file leads to the suite and the rivals. */
import { expose } from 'comlink';
import { timeFirstExchange } from '../../bench/suite/cold.ts';
import { type EngineReport, OURS, summarizeSamples } from '../../bench/suite/results.ts';
import type { SuiteOptions } from '../../bench/suite/suite.ts';

export type Plan = Pick<SuiteOptions, 'levels' | 'groups' | 'passes'>;

async function measure(
  plan: Plan,
  onProgress: (share: number, doing: string) => void,
): Promise<Omit<EngineReport, 'name'>> {
  const [level = 1] = plan.levels;
  const cold = await timeFirstExchange({ level });
  const { runSuite } = await import('../../bench/suite/suite.ts');
  const report = await runSuite({ ...plan, onProgress });
  report.results.push(...summarizeSamples({ group: 'cold', subject: OURS, level }, [cold]));
  return report;
}

export type Measure = typeof measure;

expose(measure);
