/** What `bike-wasm/lab` exports for polynomials. */
export type { Polynomial, Positions } from './polynomials.ts';
export { isBikePrime, MAX_R } from './primes.ts';
export type { RotationAccesses, RotationMethod, RotationOptions } from './rotations.ts';
