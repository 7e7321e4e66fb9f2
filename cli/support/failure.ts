/** How a command ends when it cannot do what was asked. */

/** A check failed, or the contents of a file were refused. */
export const REFUSED = 1;
/** An option is wrong, or names a file that cannot be read or written. */
export const WRONG_CALL = 2;

/** Its message is all that the user sees. */
export class Failure extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}
