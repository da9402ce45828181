import { z } from 'zod';

const MAX_NAME_LENGTH = 100;

const name = z.string().trim().min(1).max(MAX_NAME_LENGTH).nullable();
const examples = z.array(z.string());

export const KindChoice = z.strictObject({
  kind: name.describe('Such as `person` or `publication`. `nothing` or null silences the group.'),
  isOwn: z.boolean().optional().describe("The kind is a new class of the site's own, such as `Telescope`."),
});
export type KindChoice = z.infer<typeof KindChoice>;

export const PropertyChoice = z.strictObject({
  property: name.describe('Of schema.org, such as `editor`. `nothing` or null leaves the field unread.'),
});
export type PropertyChoice = z.infer<typeof PropertyChoice>;

const FieldView = z.object({
  id: z.string(),
  label: z.string().optional().describe('What the pages call it.'),
  property: z.string().nullable().describe('Null if the field is not read.'),
  isOwn: z.boolean().optional().describe("The property is the site's own, named by the label."),
  count: z.int().describe('How many things have a value from it.'),
  examples,
});
export type FieldView = z.infer<typeof FieldView>;

const GroupView = z.object({
  id: z.string(),
  site: z.string(),
  where: z.string().describe('A path, or a pattern such as `/publications/*`.'),
  heading: z.string().optional().describe("The heading above a list's first entry."),
  of: z.enum(['pages', 'entries']).describe('Whether each page is a thing, or each entry of a list.'),
  kind: z.string().nullable().describe('Null if nothing is said of the group.'),
  size: z.int().describe('How many pages or entries it has.'),
  count: z.int().describe('How many of them were read as things.'),
  summary: z.string().describe('Such as "482 pages are publications; author on 479".'),
  examples,
  fields: z.array(FieldView),
});
export type GroupView = z.infer<typeof GroupView>;

const ThingsChange = z.object({
  group: z.string(),
  where: z.string(),
  field: z.string().optional().describe("Absent if the group's kind was changed."),
  to: z.string().nullable().describe('The kind or property that was chosen. Null for nothing.'),
  isInForce: z.boolean().describe('False while the site has no such group or field.'),
});
export type ThingsChange = z.infer<typeof ThingsChange>;

export const ThingsView = z.object({
  groups: z.array(GroupView).describe('Those with the most things first.'),
  kinds: z.array(z.string()).describe("Those that a group can be given, besides new ones of the site's own."),
  changes: z.array(ThingsChange).describe('What the owner has changed.'),
  crawlId: z
    .string()
    .optional()
    .describe('After a change that takes long: the crawl that is still putting it in force.'),
});
export type ThingsView = z.infer<typeof ThingsView>;
