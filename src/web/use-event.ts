import { useLayoutEffect, useReducer } from 'preact/hooks';

/** Renders the component again whenever the window gets this event. */
export function useEvent(name: string): void {
  const [, renderAgain] = useReducer((count: number, _event: Event) => count + 1, 0);
  useLayoutEffect(() => {
    addEventListener(name, renderAgain);
    return () => removeEventListener(name, renderAgain);
  }, [name]);
}
