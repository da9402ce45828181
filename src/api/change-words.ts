/** Changes in words, as the feed, the command and the web app say them. */

import type { ChangedValue, PropertyChange, ThingChange, ThingChanges } from './changes.js';

export const CHANGE_TITLES = { new: 'New', changed: 'Changed', gone: 'Gone' } as const;

/** Such as "Changed: Ann Weaver (Person)". */
export function titleOf({ change, thing, classes: [type] }: ThingChange): string {
  return `${CHANGE_TITLES[change]}: ${thing.label}${type ? ` (${type.label})` : ''}`;
}

/** A line for each property, such as "Job title: Professor (was Lecturer)". */
export function linesOf({ change, properties, isCut }: ThingChange): string[] {
  const lineOf = ({ label, added, removed }: PropertyChange): string => {
    const [now, before] = [inWords(added), inWords(removed)];
    if (change !== 'changed') return `${label}: ${now || before}`;
    if (added.length === 0) return `${label}: no longer ${before}`;
    return removed.length === 0 ? `${label}: now ${now}` : `${label}: ${now} (was ${before})`;
  };
  return [...properties.map(lineOf), ...(isCut ? ['And more.'] : [])];
}

/** Nothing if the history covers the range. */
export function gapOf({ startsBeforeHistory, historyFrom }: ThingChanges): string | undefined {
  if (historyFrom === null) return 'There is no history yet. It begins after the first harvest.';
  return startsBeforeHistory
    ? `The history begins at ${historyFrom}. Earlier changes are not known.`
    : undefined;
}

function inWords(values: readonly ChangedValue[]): string {
  return values.map(({ label, value }) => (label ?? value).replace(/\s+/g, ' ')).join('; ');
}
