/** `undefined` returns a parameter to its default. */
export type Changes = Record<string, string | number | readonly number[] | undefined>;

/** A fragment such as `codes?errors=2.3`, from a page's parameters and some changes to them. */
export function addressWith(path: string, given: Record<string, string>, changes: Changes = {}) {
  const query = new URLSearchParams(given);
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) query.delete(name);
    else query.set(name, typeof value === 'object' ? value.join('.') : `${value}`);
  }
  return `${path}${`${query}` && `?${query}`}`;
}
