/** Providers write regular expressions and selectors, and either can run for ever. V8 can stop both. */

import { createContext, Script } from 'node:vm';
import { getOrInsert } from '../../../collections/get-or-insert.js';
import { Problem } from '../../../problems/problem.js';
import type { Wrapper } from '../definition/wrapper.js';
import { isRecordField, rulesOf } from '../definition/wrapper.js';

/** A wrapper reads even a huge page in a fraction of this. */
const READING_LIMIT_MS = 2000;
const MIN_PROCESSOR_SHARE = 0.25;
/** Both tries together stay within the default time for a page, past which the other wrappers would be lost too. */
const SECOND_LIMIT_MS = 4000;

/** Child steps, and at most one step to a descendant. */
const PLAIN_SELECTOR = /^[^\s:~,]*(?: > [^\s:~,]+)*(?: [^\s:~,>+]+(?: > [^\s:~,]+)*)?$/;
const MAX_PLAIN_RULES = 20;

const context = createContext({ work: undefined });
const script = new Script('work()');

const needsLimit = new WeakMap<Wrapper, boolean>();

/** A limit costs more than reading a small page, so a wrapper that only looks at each element once goes without. */
export function readingWithinTime<Result>(wrapper: Wrapper, work: () => Result): Result {
  const isLimited = getOrInsert(needsLimit, wrapper, () => mayRunAway(wrapper));
  return isLimited ? withinFairTime(wrapper.name, work) : work();
}

/** V8 goes by the wall clock. A wrapper that had the processor for little of its time gets a second, longer try. */
function withinFairTime<Result>(wrapperName: string, work: () => Result): Result {
  const before = process.cpuUsage();
  try {
    return withinTime(READING_LIMIT_MS, wrapperName, work);
  } catch (error) {
    const { user, system } = process.cpuUsage(before);
    const wasStarved = (user + system) / 1000 < MIN_PROCESSOR_SHARE * READING_LIMIT_MS;
    if (!(error instanceof Problem && error.kind === 'timeout' && wasStarved)) throw error;
    return withinTime(SECOND_LIMIT_MS, wrapperName, work);
  }
}

/** Patterns backtrack, selectors with `:` or `~` search from every element, and records multiply the work. */
function mayRunAway({ pages, each, fields }: Wrapper): boolean {
  const isPlain = (selector = ''): boolean => PLAIN_SELECTOR.test(selector);
  const rules = Object.values(fields).flatMap((field) =>
    isRecordField(field) ? [undefined] : rulesOf(field),
  );
  const arePlain = rules.every((rule) => rule && !rule.match && !rule.split && isPlain(rule.select));
  return each !== undefined || !isPlain(pages?.has) || !arePlain || rules.length > MAX_PLAIN_RULES;
}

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
