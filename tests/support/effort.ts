/** `npm test` runs the short form of a long check, and `npm run test:full` the whole. */
export const effort = <T>(short: T, full: T) => (process.env.BIKE_FULL_TESTS ? full : short);
