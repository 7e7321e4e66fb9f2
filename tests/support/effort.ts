/**
 * Whether this is `npm run test:full`. A test of the long form alone stands under `if (FULL)`, so
 * that the short form does not report it as skipped.
 */
export const FULL = Boolean(process.env.BIKE_FULL_TESTS);

/** `npm test` runs the short form of a long check, and `npm run test:full` the whole. */
export const effort = <T>(short: T, full: T) => (FULL ? full : short);
