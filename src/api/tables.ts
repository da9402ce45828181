import { z } from 'zod';
import { limitOf } from './members.js';

export const GridView = z.object({
  title: z.string(),
  header: z.array(z.string()),
  rows: z.array(z.array(z.string())).describe('The first rows, where there are very many.'),
  rowCount: z.number().describe('How many rows the page has.'),
  properties: z
    .array(z.string().nullable())
    .describe("Each column's mined property; null for the column that names the rows."),
});
export type GridView = z.infer<typeof GridView>;

/** The view of the `tables` and `records` extractors. */
export interface GridsView {
  readonly grids: readonly GridView[];
}

const limit = limitOf(20, 100).describe('How many to give at most.');
const columnName = z.string().trim().min(1).max(1000);

export const TableSearchRequest = z.object({
  q: z.string().max(1000).describe('Words to find in titles, headers and cells. Quote a phrase.'),
  provider: z.string().optional().describe("Only this provider's tables."),
  limit,
});

export const FoundTable = GridView.extend({
  page: z.string(),
  providerId: z.string(),
  extractor: z.string().describe('`tables`, or `records` for a list.'),
  rows: z.array(z.array(z.string())).describe('A few rows, those with the words first.'),
});
export type FoundTable = z.infer<typeof FoundTable>;

export const FoundTables = z.object({ tables: z.array(FoundTable) });

export const SynonymsRequest = z.object({
  column: columnName.optional().describe('Only the synonyms of this column name.'),
  limit,
});

export const SynonymPair = z.object({
  name: columnName.describe('The column name to keep.'),
  synonym: columnName.describe('The column name that means the same.'),
});
export type SynonymPair = z.infer<typeof SynonymPair>;

export const Synonym = SynonymPair.extend({ score: z.number().describe('From 0 to 1.') });
export type Synonym = z.infer<typeof Synonym>;

export const Synonyms = z.object({ synonyms: z.array(Synonym) });

export const MissingColumnsRequest = z.object({
  column: z
    .preprocess((names) => (Array.isArray(names) ? names : [names]), z.array(columnName).min(1).max(100))
    .describe('A column that the table has. Repeat it for each.'),
  limit,
});

export const MissingColumn = z.object({
  name: z.string(),
  share: z.number().describe('How many of the tables like this one have the column, from 0 to 1.'),
});
export type MissingColumn = z.infer<typeof MissingColumn>;

export const MissingColumns = z.object({ columns: z.array(MissingColumn) });
