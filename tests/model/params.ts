// The parameters of the BIKE specification, versions 5.1 and 5.2.

const bgf = (slope: number, intercept: number, minimum: number) => ({
  threshold: (syndromeWeight: number) =>
    Math.max(Math.floor((slope * syndromeWeight + intercept) / 1e8), minimum),
});

export const PARAMS = {
  1: {
    r: 12323,
    d: 71,
    t: 134,
    bgf: bgf(697220, 1353000000, 36),
    bikeFlip: { slope: 0.006254868353074983, intercept: 11.101432337243956, delta: 3 },
  },
  3: {
    r: 24659,
    d: 103,
    t: 199,
    bgf: bgf(526500, 1525880000, 52),
    bikeFlip: { slope: 0.004533882596007288, intercept: 13.282669604666431, delta: 5 },
  },
  5: {
    r: 40973,
    d: 137,
    t: 264,
    bgf: bgf(402312, 1787850000, 69),
    bikeFlip: { slope: 0.0036083738659016262, intercept: 15.430866686308178, delta: 6 },
  },
};
