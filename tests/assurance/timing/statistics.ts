// Reparaz, Balasch and Verbauwhede: Dude, is my code constant time?
import jStat from 'jstat';

/** A larger |t| is evidence of a leak. By chance it comes about once in 150,000 tests. */
export const T_LIMIT = 4.5;

/** Interruptions make a long tail, so the test is repeated on the times below each quantile. */
const QUANTILES = [0.5, 0.75, 0.9, 0.99, 1];

/** Welch's test. `resolution` is the difference of means that would have reached the limit. */
function welch(a: number[], b: number[]) {
  const difference = jStat.mean(a) - jStat.mean(b);
  const error = Math.sqrt(jStat.variance(a, true) / a.length + jStat.variance(b, true) / b.length);
  return { difference, t: difference === 0 ? 0 : difference / error, resolution: T_LIMIT * error };
}

/** The largest |t| of any crop. The other figures are those of the fastest three quarters. */
export function compare(...classes: [number[], number[]]) {
  // To the nanosecond, or equal readings of a coarse clock would differ by their rounding errors.
  const [a, b] = classes.map((times) => times.map((time) => Math.round(1000 * time) / 1000));
  const sorted = Float64Array.from([...a, ...b]).sort();
  const at = (quantile: number) => sorted[Math.ceil(quantile * sorted.length) - 1];
  function cropped(quantile: number) {
    // A coarse clock shows a time as a mix of two neighbouring readings, so keep the next one too.
    const limit = sorted.find((time) => time > at(quantile)) ?? Infinity;
    const below = (times: number[]) => times.filter((time) => time <= limit);
    return welch(below(a), below(b));
  }
  // A crop that leaves out a whole class gives NaN. The wider ones then show the leak.
  const t = QUANTILES.map((quantile) => cropped(quantile).t).reduce(
    (largest, next) => (Math.abs(next) > Math.abs(largest) ? next : largest),
    0,
  );
  return { ...cropped(0.75), t, median: at(0.5), leaks: Math.abs(t) > T_LIMIT };
}
