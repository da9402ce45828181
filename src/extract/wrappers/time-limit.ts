/** Providers write regular expressions and selectors, and either can run for ever. V8 can stop both. */
import { createContext, Script } from 'node:vm';
import { Problem } from '../../problem.js';

/** A wrapper reads even a huge page in a fraction of this. */
export const READING_LIMIT_MS = 2000;

const context = createContext({ work: undefined });
const script = new Script('work()');

export function withinTime<Result>(limitMs: number, wrapperName: string, work: () => Result): Result {
  context.work = work;
  try {
    return script.runInContext(context, { timeout: limitMs }) as Result;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    const advice =
      'Simplify its regular expressions and selectors: nested repeats such as (a+)+ are the usual cause.';
    throw new Problem(
      'timeout',
      `The wrapper ${wrapperName} was stopped after ${limitMs / 1000} s. ${advice}`,
    );
  } finally {
    context.work = undefined;
  }
}
