import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that lives outside any component. */
export function createStore<T>(value: T) {
  const listeners = new Set<() => void>();
  return {
    listeners,
    get: () => value,
    set(next: T) {
      if (next === value) return;
      value = next;
      for (const listener of listeners) listener();
    },
  };
}

export type Store<T> = ReturnType<typeof createStore<T>>;

export function useStore<T>(store: Store<T>): T {
  const [, render] = useState({});
  useLayoutEffect(() => {
    const update = () => render({});
    store.listeners.add(update);
    return () => store.listeners.delete(update);
  }, [store]);
  return store.get();
}

/** How many of the reader's computations are remembered. */
const MOST_KEPT = 200;
const kept = new Map<string, Store<unknown>>();

/** A store that outlives its page, so that work done under `key` is still there on coming back. */
export function keptStore<T>(key: string, start: T): Store<T> {
  const store = kept.get(key) ?? createStore<unknown>(start);
  kept.delete(key);
  kept.set(key, store);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value as string);
  return store as Store<T>;
}
