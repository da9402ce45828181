import { z } from 'zod';
import { LayersChoice, limitOf, Named } from './members.js';
import { Fact, FactValue } from './search.js';

const offset = z.coerce.number().int().min(0).max(1e9).default(0);
const term = z.string().max(4000);

/** From the most telling to the least. */
export const KIND_ROLES = ['main', 'narrower', 'own', 'supporting', 'general'] as const;

export const Kind = Named.extend({
  plural: z.string(),
  role: z
    .enum(KIND_ROLES)
    .describe(
      "`main`: things that sites describe. `narrower`: a sort of a main kind. `own`: a site's own word. `supporting`: pages, images, addresses and the like. `general`: a class above the main kinds.",
    ),
  site: z.string().optional().describe('The host whose own word it is.'),
});
export type Kind = z.infer<typeof Kind>;

export const Property = Named.extend({
  holds: z.enum(['things', 'dates', 'numbers', 'text']).describe('What most of its values are.'),
  share: z.number().describe('Of the things, the share that has it. From a sample, if they are many.'),
});
export type Property = z.infer<typeof Property>;

export const KindProperty = Property.extend({
  examples: z.array(FactValue).describe('A few common values. A long text is cut short, and ends in `…`.'),
  linksTo: z.string().optional().describe('The kind that the examples are of, if they are things.'),
});
export type KindProperty = z.infer<typeof KindProperty>;

/** Each kind's properties cost a few queries. */
export const MAX_DESCRIBED_KINDS = 50;
export const MAX_KIND_PROPERTIES = 200;

export const KindsRequest = z.strictObject({
  layers: LayersChoice,
  q: z.string().max(200).default('').describe('Only kinds whose name contains this.'),
  kind: term.optional().describe('Only this class, such as `schema:Person`.'),
  properties: z.coerce
    .number()
    .int()
    .min(0)
    .max(MAX_KIND_PROPERTIES)
    .default(0)
    .describe('The most properties to give of each.'),
  offset,
  limit: z.coerce
    .number()
    .int()
    .min(1)
    .max(5000)
    .optional()
    .describe(`By default 200. With \`properties\`, ${MAX_DESCRIBED_KINDS}, which is then also the most.`),
});
export type KindsRequest = {
  readonly q?: string;
  readonly kind?: string;
  readonly properties?: number;
  readonly offset?: number;
  readonly limit?: number;
};

export const Kinds = z.object({
  total: z.number(),
  items: z
    .array(
      Kind.extend({
        count: z.number(),
        broader: z.string().optional().describe('The nearest kind in the list that it is a sort of.'),
        properties: z
          .array(KindProperty)
          .optional()
          .describe('If asked for: the most filled first, and those that tell of pages and images last.'),
        propertyCount: z.number().optional().describe('With those that the request left out.'),
      }),
    )
    .describe('By role, and then the commonest first.'),
});
export type Kinds = z.infer<typeof Kinds>;

const Selection = z.strictObject({
  layers: LayersChoice,
  kind: term.optional().describe('A class, such as `schema:Person`.'),
  where: z
    .string()
    .max(8000)
    .optional()
    .describe(
      'Conditions, such as `schema:keywords "bees", "moths"; schema:datePublished year(2024)`. All must hold, each with any of its values.',
    ),
  q: z.string().max(200).optional().describe("Words that must all occur in a thing's name or columns."),
  columns: z
    .string()
    .max(8000)
    .optional()
    .describe('Properties, with spaces between. By default the most filled ones.'),
});
export type Selection = Omit<z.infer<typeof Selection>, 'layers'>;

const Order = z.object({
  sort: term.optional().describe('`name` or a property. By default the fullest rows come first.'),
  order: z.enum(['ascending', 'descending']).optional(),
});
export type Order = z.infer<typeof Order>;

export const TableRequest = Selection.extend({ ...Order.shape, offset, limit: limitOf(50, 500) });
export type TableRequest = Selection & Order & { readonly offset?: number; readonly limit?: number };

export const DownloadRequest = Selection.extend({
  ...Order.shape,
  format: z.enum(['csv', 'json']).default('csv'),
});
export type DownloadRequest = Selection & Order & { readonly format?: 'csv' | 'json' };

export const FacetsRequest = Selection.extend({
  property: term.optional().describe('Only this facet, which may be any property.'),
  containing: z
    .string()
    .max(200)
    .optional()
    .describe('Only the values of `property` with this in their name.'),
  limit: limitOf(8, 500).describe('The most values of a facet.'),
});
export type FacetsRequest = Selection & {
  readonly property?: string;
  readonly containing?: string;
  readonly limit?: number;
};

export const Cell = z.object({
  count: z.number(),
  values: z.array(FactValue.extend({ isGuess: z.boolean() })).describe('In a table, the first few.'),
});
export type Cell = z.infer<typeof Cell>;

export const ThingRow = Named.extend({
  isGuess: z.boolean().describe('Only a guess makes it one of this kind.'),
  cells: z.array(Cell).describe('One for each column.'),
});
export type ThingRow = z.infer<typeof ThingRow>;

export const ThingTable = z.object({
  kind: Kind.optional(),
  total: z.number(),
  conditions: z.array(
    z.object({
      label: z.string().describe('Such as `Author: Ann Weaver`.'),
      without: z.string().describe('`where` without this condition.'),
    }),
  ),
  emptiedBy: z.string().optional().describe('If nothing is left: the condition or word that took the last.'),
  columns: z.array(Property),
  properties: z.array(Property).describe('Those that could be columns, the most filled first.'),
  rows: z.array(ThingRow),
  sparql: z.string().describe('A query for all the rows.'),
});
export type ThingTable = z.infer<typeof ThingTable>;

export const Facet = Named.extend({
  values: z.array(
    z.object({
      value: FactValue.describe('Of a facet of dates, a year.'),
      label: z.string(),
      count: z.number().describe("The things that have it and meet the other facets' conditions."),
      isChosen: z.boolean(),
      where: z.string().describe('`where` with this value chosen, or no longer chosen.'),
    }),
  ),
  hasMore: z.boolean(),
});
export type Facet = z.infer<typeof Facet>;

export const Facets = z.object({ facets: z.array(Facet) });
export type Facets = z.infer<typeof Facets>;

export const ProfileRequest = z.strictObject({ layers: LayersChoice, iri: term });

export const FactGroup = z.object({
  property: Named,
  isIncidental: z
    .boolean()
    .describe('The property tells of pages, images and hyperlinks, and little of the thing.'),
  count: z.number(),
  facts: z.array(Fact).describe('The first few.'),
  where: z.string().describe('The condition with which `/api/browse` lists the things at their other end.'),
});
export type FactGroup = z.infer<typeof FactGroup>;

export const Profile = Named.extend({
  kinds: z.array(Kind).describe('The narrowest that it is of.'),
  isGuess: z.boolean().describe('All that is said of it is guessed.'),
  description: Fact.optional(),
  facts: z.array(FactGroup).describe('Each once, though ontologies restate it under other properties.'),
  links: z
    .array(
      FactGroup.extend({
        kind: Kind.optional().describe('The narrowest that all the linking things are of.'),
      }),
    )
    .describe('The links to it, the commonest first.'),
  identity: z.array(FactGroup).describe('Its classes and names.'),
});
export type Profile = z.infer<typeof Profile>;
