import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that lives outside any component. */
export function createStore<T>(value: T) {
  const listeners = new Set<(value: T) => void>();
  return {
    listeners,
    get: () => value,
    set(next: T) {
      value = next;
      for (const listener of listeners) listener(next);
    },
  };
}

export function useStore<T>(store: ReturnType<typeof createStore<T>>): T {
  const [, update] = useState(store.get());
  useLayoutEffect(() => {
    store.listeners.add(update);
    return () => store.listeners.delete(update);
  }, [store]);
  return store.get();
}
