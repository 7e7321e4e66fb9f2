/** Order for asynchronous calls, which Web Crypto may answer in any order. */

const turns = new WeakMap<object, Promise<void>>();

/** Runs `call` once every earlier call for the same `owner` has settled. */
export function inTurn<T>(owner: object, call: () => T | Promise<T>): Promise<T> {
  const result = (turns.get(owner) ?? Promise.resolve()).then(call);
  const forget = () => {};
  turns.set(owner, result.then(forget, forget));
  return result;
}
