import { expect } from 'vitest';

/** Matches a BikeError by its code and, optionally, a part of its message. */
export const bikeError = (code: string, message: string | RegExp = '') =>
  expect.objectContaining({
    name: 'BikeError',
    code,
    message:
      typeof message === 'string'
        ? expect.stringContaining(message)
        : expect.stringMatching(message),
  });
