/** log2 of the number of ways to choose k of n, or -Infinity if there is none. */
export function log2Choose(n: number, k: number): number {
  if (k < 0 || k > n) return -Infinity;
  let sum = 0;
  for (let i = 0; i < k; i++) sum += Math.log2((n - i) / (k - i));
  return sum;
}
