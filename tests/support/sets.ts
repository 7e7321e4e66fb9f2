/** Every parameter set, and every one on each binary, as options for `loadBike`. */
export const SETS = (['5.1', '5.2'] as const).flatMap((version) =>
  ([1, 3, 5] as const).map((level) => ({ level, version })),
);

export const BACKENDS = ['simd128', 'scalar'] as const;

export const BUILDS = BACKENDS.flatMap((backend) => SETS.map((set) => ({ ...set, backend })));
