/** The options that tune a named decoder. The command line reads this without loading the lab. */
export const SETTINGS = ['iterations', 'thresholds', 'maskedThreshold', 'gap', 'order'] as const;
