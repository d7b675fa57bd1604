import { useEffect, useState } from "preact/hooks";

export interface Loaded<T> {
  /** The last value stays while the next is loading, so that lists do not flicker. */
  value?: T;
  error?: unknown;
  set: (value: T) => void;
  reload: () => void;
}

/** Calls `load` at first, and whenever one of `inputs` changes. */
export function useLoad<T>(
  load: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
): Loaded<T> {
  const [state, setState] = useState<{ value?: T; error?: unknown }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const request = new AbortController();
    load(request.signal).then(
      (value) => request.signal.aborted || setState({ value }),
      (error: unknown) => request.signal.aborted || setState({ error }),
    );
    return () => request.abort();
  }, [...inputs, attempt]);
  return {
    ...state,
    set: (value) => setState({ value }),
    reload: () => setAttempt((count) => count + 1),
  };
}
