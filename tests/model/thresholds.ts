// The threshold formulas that the papers leave to their references, in their textbook form.

export function choose(n: number, k: number) {
  if (k < 0 || k > n) return 0n;
  let ways = 1n;
  for (let i = 0; i < k; i++) ways = (ways * BigInt(n - i)) / BigInt(i + 1);
  return ways;
}

const extraErrors = new Map<string, number>();

/** X / S: the mean number of errors past the first in an unsatisfied check. */
function meanExtraErrors(n: number, w: number, t: number) {
  const key = `${n} ${w} ${t}`;
  if (!extraErrors.has(key)) {
    let [sum, weighted] = [0n, 0n];
    for (let l = 1; l <= t; l += 2) {
      const rho = choose(w, l) * choose(n - w, t - l);
      sum += rho;
      weighted += BigInt(l - 1) * rho;
    }
    extraErrors.set(key, Number((weighted << 64n) / sum) / 2 ** 64);
  }
  return extraErrors.get(key);
}

/** The least counter at which a position is more likely wrong than right, with t errors left. */
export function binomialThreshold(r: number, d: number, t: number, S: number) {
  const [n, w] = [2 * r, 2 * d];
  const X = S * meanExtraErrors(n, w, t);
  const [pi1, pi0] = [(S + X) / (t * d), ((w - 1) * S - X) / ((n - t) * d)];
  if (pi1 >= 1 || S === 0) return d;
  for (let c = Math.ceil((d + 1) / 2); c < d; c++) {
    if (t * pi1 ** c * (1 - pi1) ** (d - c) >= (n - t) * pi0 ** c * (1 - pi0) ** (d - c)) return c;
  }
  return d;
}

/** Arpin et al.'s threshold, with t errors assumed and no minimum. */
export function exactThreshold(r: number, d: number, t: number, S: number) {
  const [n, w] = [2 * r, 2 * d];
  let sum = 0n;
  for (let l = 3; l <= t; l += 2) sum += BigInt(l - 1) * choose(w, l) * choose(n - w, t - l);
  const X = (r * Number((sum << 64n) / choose(n, t))) / 2 ** 64;
  const [p1, p0] = [(S + X) / (t * d), (w * S - X) / ((n - t) * d)];
  let T = 1;
  while (T <= d && t * p1 ** T * (1 - p1) ** (d - T) < (n - t) * p0 ** T * (1 - p0) ** (d - T)) T++;
  return T;
}

/** The fewest errors, up to t, whose syndrome is expected to weigh S or more. */
export function errorsBehind(r: number, d: number, t: number, S: number) {
  let errors = 1;
  while (errors < t && (r * (1 - (1 - (2 * d) / r) ** errors)) / 2 < S - 1e-9) errors++;
  return errors;
}

export function gallagerThresholds(r: number, d: number, t: number, iterations: number) {
  const chance = (p: number, counts: (k: number) => boolean) =>
    Array.from({ length: d }, (_, k) => k)
      .filter(counts)
      .reduce((sum, k) => sum + Number(choose(d - 1, k)) * p ** k * (1 - p) ** (d - 1 - k), 0);
  const p0 = t / (2 * r);
  const thresholds = [];
  for (let p = p0; thresholds.length < iterations; ) {
    const q = (1 - (1 - 2 * p) ** (2 * d - 1)) / 2;
    let b = 0;
    if (q === 0) b = Math.ceil((d + 1) / 2) + 1;
    else while ((1 - p0) / p0 > ((1 - q) / q) ** (2 * b - d + 1)) b++;
    thresholds.push(b);
    p = p0 * chance(1 - q, (k) => k < b) + (1 - p0) * chance(q, (k) => k >= b);
  }
  return thresholds;
}
