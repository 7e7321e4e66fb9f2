// What a report shows: ratios, targets, and regressions since an earlier report.
import { show } from '../../bindings/runtime/options.ts';
import { exchangeOf, findResult, NATIVE, OURS, REPORT_FORMAT } from '../suite/results.ts';

/** A warm exchange as a multiple of Node's, and load plus a first level-1 exchange. */
export const TARGETS = { toNode: 1.3, coldMicroseconds: 30_000 };

/** Our time over that of native liboqs, which took turns with this very engine. */
export function ratioToNative(engine, { level, operation }, statistic = 'median') {
  const [ours, native] = [OURS, NATIVE].map(
    (subject) =>
      findResult(engine.results, { group: 'bike', subject, level, operation })?.[statistic],
  );
  return ours && native && ours / native;
}

export function withRatios(engine) {
  const ratios = engine.results
    .filter(({ subject }) => subject === NATIVE)
    .map((result) => ({
      level: result.level,
      operation: result.operation,
      median: ratioToNative(engine, result, 'median'),
      best: ratioToNative(engine, result, 'best'),
    }));
  return { ...engine, ratiosToNative: ratios };
}

/** Engines run minutes apart, so each is first divided by the native times that it ran beside. */
export function ratioToNode(engine, node, level: number, statistic: string) {
  const [own, nodes] = [engine, node].map(
    (each) =>
      ratioToNative(each, { level, operation: 'exchange' }, statistic) ??
      exchangeOf(each, OURS, level)?.[statistic],
  );
  return own && nodes && own / nodes;
}

export function checkReport(report) {
  if (report?.format !== REPORT_FORMAT) {
    throw new Error(
      `it is not a report of format ${REPORT_FORMAT} (format is ${show(report?.format)})`,
    );
  }
  const isResult = (result) =>
    [result?.best, result?.median, result?.spread].every(Number.isFinite);
  const isEngine = (engine) =>
    typeof engine?.name === 'string' && engine.results?.every?.(isResult);
  if (!report.engines?.every?.(isEngine)) {
    throw new Error('its engines must each have a name, and results whose times are numbers');
  }
  return report;
}

/**
 * Our results that are slower than before by more than `tolerance` (0.15 is 15%), in both their best
 * and their median time, and by more than their spread. Where both reports timed native liboqs, the
 * change in its time is put down to the machine.
 */
export function compareReports(before, after, tolerance: number) {
  const compared = after.engines.flatMap((engine) => {
    const earlier = before.engines.find(({ name }) => name === engine.name) ?? { results: [] };
    return engine.results.flatMap((now) => {
      const { group, subject, level, operation } = now;
      const then = findResult(earlier.results, { group, subject, level, operation });
      if (!then || group === 'rivals' || subject === NATIVE) return [];
      const [nativeThen, nativeNow] = [earlier, engine].map((e) => exchangeOf(e, NATIVE, level));
      const expected = (statistic) =>
        then[statistic] *
        (nativeThen && nativeNow ? nativeNow[statistic] / nativeThen[statistic] : 1);
      const slowdown = Math.min(now.best / expected('best'), now.median / expected('median'));
      // One sample has no spread, so it cannot be told from noise.
      const lone = now.samples === 1 || then.samples === 1;
      const beyondNoise =
        !lone && now.median - expected('median') > Math.max(now.spread, then.spread);
      return { engine: engine.name, group, subject, level, operation, slowdown, beyondNoise };
    });
  });
  return {
    compared: compared.length,
    regressions: compared.filter((each) => each.slowdown > 1 + tolerance && each.beyondNoise),
  };
}
