import { useEffect, useRef, useState } from 'preact/hooks';

export interface Loaded<Value> {
  /** While it is being loaded again, the value before. */
  readonly value?: Value;
  readonly error?: Error;
  readonly reload: () => void;
}

/** Loads a value whenever its keys change, and abandons a load that is no longer wanted. */
export function useLoaded<Value>(
  load: (signal: AbortSignal) => Promise<Value>,
  keys: readonly unknown[],
): Loaded<Value> {
  const key = JSON.stringify(keys);
  const [attempt, setAttempt] = useState(0);
  const [outcome, setOutcome] = useState<{ key: string; value?: Value; error?: Error }>();

  useEffect(() => {
    const controller = new AbortController();
    const settle = (result: { value?: Value; error?: Error }): void => {
      if (!controller.signal.aborted) setOutcome({ key, ...result });
    };
    load(controller.signal).then(
      (value) => settle({ value }),
      (error: Error) => settle({ error }),
    );
    return () => controller.abort();
  }, [key, attempt]);

  return { ...(outcome?.key === key && outcome), reload: () => setAttempt((count) => count + 1) };
}

/** While another value is on its way, the one before, so that the page does not jump at each click. */
export function useLastValue<Value>({ value, error }: Loaded<Value>): Value | undefined {
  const last = useRef(value);
  if (value !== undefined || error) last.current = value;
  return last.current;
}
