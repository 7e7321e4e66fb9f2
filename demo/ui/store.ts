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

export function useStore<T>(store: ReturnType<typeof createStore<T>>): T {
  const [, render] = useState({});
  useLayoutEffect(() => {
    const update = () => render({});
    store.listeners.add(update);
    return () => store.listeners.delete(update);
  }, [store]);
  return store.get();
}
