import { useEffect, useRef, useState } from 'preact/hooks';

interface Outcome<T> {
  value?: T;
  error?: unknown;
  /** Whether `value` is missing, or belongs to earlier inputs. */
  stale: boolean;
}

/**
 * Runs an asynchronous task for the latest inputs. One task runs at a time and those overtaken
 * while they wait are dropped, so that dragging a slider builds no queue.
 */
export function useLatest<T>(task: () => Promise<T>, inputs: unknown[]): Outcome<T> {
  const key = JSON.stringify(inputs);
  const [done, setDone] = useState<{ key?: string; value?: T; error?: unknown }>({});
  const queue = useRef(Promise.resolve());
  useEffect(() => {
    let wanted = true;
    queue.current = queue.current.then(async () => {
      try {
        if (wanted) setDone({ key, value: await task() });
      } catch (error) {
        setDone({ key, error });
      }
    });
    return () => {
      wanted = false;
    };
  }, [key]);
  return { value: done.value, error: done.error, stale: done.key !== key };
}
