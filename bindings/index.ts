export { BikeError, type BikeErrorCode } from './errors.ts';
