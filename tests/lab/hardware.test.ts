// The figures are those of Richter-Brockmann, Chen, Ghosh and Güneysu: Racing BIKE.
import { expect, test } from 'vitest';
import { lab } from './support.ts';

const r = 12323;
const { hardware } = lab;

/** Tables 7 to 10: the cycles of an inversion by bus width, for s = 2, 3 and so on. */
const INVERSION_CYCLES = {
  32: [
    4819461, 3221840, 2416672, 1938658, 1615612, 1388442, 1215082, 1085811, 977307, 890844, 816606,
    755776, 702045, 657123, 616026, 582617, 550536, 522962, 496832, 474289, 452929, 434255, 416076,
    401483, 386055, 372758, 359732, 347967, 336542, 326729, 316504,
  ],
  64: [
    2440543, 1635573, 1226827, 986589, 822189, 708310, 619870, 556605, 500983, 457752, 419605,
    389269, 361593, 339252, 318034, 302188, 285547, 271869, 258284, 247128, 235997, 226780, 217286,
    210606, 202512, 195970, 189120, 183338, 177317, 172522, 167122, 163434, 158638, 154980, 150602,
    147325, 143367, 140261, 136942, 134830, 131489, 129160, 126248, 123887, 121188, 119236, 116750,
    115272, 112992, 111420, 109135, 107763, 105695, 104302, 102454, 101473, 99613, 98399, 96761,
    95757, 94115, 93095, 91678,
  ],
  128: [
    1269570, 854765, 647311, 522881, 439857, 380569, 336130, 304329, 276380, 253533, 234457, 218341,
    204576, 192648, 182138, 174300, 166069, 158655, 151958, 145876, 140424, 135372, 130730, 127494,
    123540, 119903, 116590, 113350, 110447, 107758, 105154, 103386, 101075, 98997, 96884, 95011,
    93106, 91309, 89762, 88790, 87176, 85822, 84446, 83047, 81772, 80623, 79454, 78768, 77701,
    76768, 75667, 74855, 73874, 73033, 72178, 71741, 70850, 70105, 69347, 68739, 67957, 67327,
    66686, 66414, 65746, 65067, 64547, 64018, 63480, 62933, 62378, 62151, 61748, 61162, 60744,
    60319, 59709, 59269, 59002, 58853, 58389, 57918, 57625, 57140, 56836, 56525, 56210, 55977,
    55647, 55312, 54972, 54820, 54470, 54114, 53754, 53839, 53466, 53088, 52905, 52719, 52326,
    52132, 51730, 51762, 51554, 51343, 51128, 50910, 50688, 50463, 50234, 50220, 49982, 49741,
    49496, 49248, 48996, 48960, 48702, 48644, 48600, 48330, 48057, 48006, 47727, 47671, 47386,
  ],
};

test.each([
  [32, 27691, 52261, 150155],
  [64, 13988, 26399, 37829],
  [128, 7172, 13535, 9701],
])('the multipliers with a %i-bit bus take the cycles of Table 3', (busBits, ...cycles) => {
  expect([
    hardware.sparseProductCycles({ r, busBits, weight: 71 }),
    hardware.sparseProductCycles({ r, busBits, weight: 134 }),
    hardware.denseProductCycles({ r, busBits }),
  ]).toEqual(cycles);
});

test('the inverter comes within one cycle of all 221 rows, and meets 206', () => {
  const shortfalls = [32, 64, 128].flatMap((busBits) =>
    INVERSION_CYCLES[busBits].map(
      (cycles, i) => cycles - hardware.divstepsInversionCycles({ r, busBits, stepSize: i + 2 }),
    ),
  );
  expect(shortfalls).toHaveLength(221);
  expect(new Set(shortfalls)).toEqual(new Set([0, 1]));
  expect(shortfalls.filter((shortfall) => shortfall === 0)).toHaveLength(206);
});

test('d and u of Equation 3 are open to the caller', () => {
  // By hand, for 25 divsteps: 3 (3 + 2 + 4 + 2) + 1 + (2 + 2) + (3 * 2 + 13).
  const design = { r: 13, busBits: 8, stepSize: 8, controlSteps: 4, pipelineSteps: 2 };
  expect(hardware.divstepsInversionCycles(design)).toBe(57);
});

test("Equation 4 estimates Table 4's Fermat inverter", () => {
  // 13 (12323 + 150155) + 4 (386 + 150155), where the table has 2,670,881.
  expect(hardware.fermatInversionCycles({ r, busBits: 32 })).toBe(2714378);
});

test.each([
  [32, 32, 344777, 582],
  [64, 64, 106243, 577],
  [128, 128, 55135, 577],
  [32, 23, 462533, 587],
  [64, 31, 187097, 588],
  [128, 16, 189897, 587],
])(
  "a key generation with b = %i and s = %i is Table 5's, less a near-constant part",
  (busBits, stepSize, published, unmodelled) => {
    // The last column is Table 5 less the paper's own figures for the two parts, in Tables 3 and 4.
    // At s = 31 that is 587, and Equation 3 is one cycle short besides.
    const cycles = hardware.keygenCycles({ r, busBits, stepSize, weight: 71 });
    expect(cycles).toBe(published - unmodelled);
  },
);

test.each([
  [24659, 103, 32, 23, 1775],
  [24659, 103, 64, 31, 693],
  [24659, 103, 128, 16, 681],
  [40973, 137, 32, 23, 4809],
  [40973, 137, 64, 31, 1847],
  [40973, 137, 128, 16, 1798],
])(
  'at r = %i, d = %i, b = %i and s = %i it is within 1/500 of Table 11',
  (r, weight, busBits, stepSize, thousands) => {
    const cycles = hardware.keygenCycles({ r, busBits, stepSize, weight });
    expect(Math.abs(cycles / (1000 * thousands) - 1)).toBeLessThan(0.002);
  },
);
