/** `--compare`: which of our results have become slower since an earlier report. */
import { findResult, YARDSTICKS } from '../suite/results.ts';
import { kindOf, slowdown } from './analysis.ts';
import { FULL_PASSES, type Plan, type Report } from './report.ts';

/**
 * Our results that are slower than before by more than `tolerance` (0.15 is 15%), in both their best
 * and their median time, and by more than their spread.
 */
export function compareReports(before: Report, after: Report, tolerance: number) {
  const compared = after.engines.flatMap((engine) => {
    const earlier = before.engines.find(({ name }) => name === engine.name);
    return engine.results.flatMap((now) => {
      const then = earlier && findResult(earlier.results, kindOf(now));
      if (!then || now.group === 'rivals' || YARDSTICKS.includes(now.subject)) return [];
      const inBest = slowdown(engine, earlier, now, 'best') ?? 1;
      const inMedian = slowdown(engine, earlier, now, 'median') ?? 1;
      // One sample has no spread, so it cannot be told from noise.
      const lone = now.samples === 1 || then.samples === 1;
      const growth = now.median - now.median / inMedian;
      const beyondNoise = !lone && growth > Math.max(now.spread, then.spread);
      const least = Math.min(inBest, inMedian);
      return { engine: engine.name, ...kindOf(now), slowdown: least, beyondNoise };
    });
  });
  return {
    compared: compared.length,
    regressions: compared.filter((each) => each.slowdown > 1 + tolerance && each.beyondNoise),
  };
}

/**
 * A short run fits within one bad mood of the machine. So `measure` times again, at full length,
 * whatever such a run suspects, and that second run decides.
 */
export async function findRegressions(
  before: Report,
  after: Report,
  tolerance: number,
  measure: (engines: string[], plan: Plan) => Promise<Report>,
) {
  const { compared, regressions: suspects } = compareReports(before, after, tolerance);
  const { plan } = after;
  if (suspects.length === 0 || plan.passes >= FULL_PASSES)
    return { compared, regressions: suspects };

  const again = await measure([...new Set(suspects.map(({ engine }) => engine))], {
    ...plan,
    passes: FULL_PASSES,
    levels: plan.levels.filter((level) => suspects.some((each) => each.level === level)),
    // The bike group holds native liboqs, which tells a slow machine from slow code.
    groups: plan.groups.filter(
      (group) => group === 'bike' || suspects.some((each) => each.group === group),
    ),
  });
  return { compared, regressions: compareReports(before, again, tolerance).regressions };
}
