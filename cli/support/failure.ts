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

/** Words an error of the system, such as "cannot read a.json (ENOENT: no such file or directory)". */
export function cannot(verb: string, path: string, error: unknown): Failure {
  if (error instanceof Failure) return error;
  const [reason] = (error as Error).message.split(/, |\n/);
  return new Failure(WRONG_CALL, `cannot ${verb} ${path} (${reason})`);
}

export function attempt<T>(verb: string, path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw cannot(verb, path, error);
  }
}
