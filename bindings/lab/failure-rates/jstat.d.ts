/** What we use of jStat, which ships no types. */
declare module 'jstat' {
  const jStat: {
    beta: { inv(probability: number, alpha: number, beta: number): number };
    models: { ols(y: number[], x: number[][]): { coef: [number, number]; SSR: number } };
  };
  export default jStat;
}
