/** What went wrong. These strings are stable; messages are not. */
export type BikeErrorCode =
  | 'INVALID_TYPE'
  | 'INVALID_LENGTH'
  | 'INVALID_ENCODING'
  | 'INVALID_SECRET_KEY'
  | 'KEY_USED'
  | 'KEY_MISMATCH'
  | 'INVALID_PARAMETER'
  | 'HANDSHAKE_FAILED'
  | 'MESSAGE_REJECTED'
  | 'CHANNEL_CLOSED'
  | 'NOT_INVERTIBLE'
  | 'DECODING_FAILED'
  | 'CRYPTO_UNAVAILABLE'
  | 'WASM_UNAVAILABLE';

/** Every error that this package throws. A message never quotes a secret. */
export class BikeError extends Error {
  override readonly name = 'BikeError';
  readonly code: BikeErrorCode;

  constructor(code: BikeErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}
