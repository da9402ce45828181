/** What was understood of plain pages, in words. */

import { NOTHING } from '../api/plain-names.js';
import type { GroupView, ThingsChange, ThingsView } from '../api/things.js';
import { formatTable } from './output.js';

const GROUPS_IN_BRIEF = 5;
const LONGEST_EXAMPLE = 40;

/** A line for each of the largest groups. None if no thing was read. */
export function describeBriefly({ groups }: ThingsView): string[] {
  const read = groups.filter(({ count }) => count > 0);
  const lines = read.slice(0, GROUPS_IN_BRIEF).map(({ where, summary }) => `  ${where}: ${summary}`);
  const rest = read.length - lines.length;
  return rest > 0 ? [...lines, `  and ${rest} more ${rest === 1 ? 'group' : 'groups'}`] : lines;
}

export function describeThings({ groups, changes }: ThingsView): string {
  const hasSites = new Set(groups.map(({ site }) => site)).size > 1;
  const parts = groups.map((group) => describeGroup(group, hasSites ? group.site : ''));
  if (parts.length === 0) parts.push('No things were read from plain pages.');
  if (changes.length > 0) parts.push(['Your changes:', ...changes.map(describeChange)].join('\n'));
  return parts.join('\n\n');
}

function describeGroup({ id, where, heading, summary, examples, fields }: GroupView, site: string): string {
  const rows = fields.map((field) => [
    field.id,
    field.label,
    field.property ?? NOTHING,
    field.count,
    inOneLine(field.examples),
  ]);
  const table = formatTable(['field', 'label', 'property', 'things', 'examples'], rows).split('\n');
  const place = `${id}  ${site}${where}${heading ? `, under "${heading}"` : ''}`;
  return [place, summary, `Such as: ${inOneLine(examples)}`, ...(rows.length > 0 ? table : [])].join('\n  ');
}

function describeChange({ group, where, field, to, isInForce }: ThingsChange): string {
  const subject = field === undefined ? 'the kind' : `the field ${field}`;
  return `  ${group}  ${where}: ${subject} is ${to ?? NOTHING}${isInForce ? '' : ' (no longer on the site)'}`;
}

function inOneLine(examples: readonly string[]): string {
  return examples
    .map((text) => (text.length > LONGEST_EXAMPLE ? `${text.slice(0, LONGEST_EXAMPLE).trimEnd()}…` : text))
    .join(' | ');
}
