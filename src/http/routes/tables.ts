import { z } from 'zod';
import { MadeCorrection } from '../../api/corrections.js';
import {
  FoundTables,
  MissingColumns,
  MissingColumnsRequest,
  SynonymPair,
  Synonyms,
  SynonymsRequest,
  TableSearchRequest,
} from '../../api/tables.js';
import type { Route } from '../route.js';
import { route } from '../route.js';

export const TABLES_ROUTES: readonly Route[] = [
  route({
    method: 'GET',
    path: '/api/tables',
    summary: 'Tables and lists, ranked by how well their titles, headers and cells match some words',
    access: 'anyone',
    query: TableSearchRequest,
    reply: FoundTables,
    handle: async ({ loom, query: { q, ...options } }) => ({ tables: await loom.tables.find(q, options) }),
  }),
  route({
    method: 'GET',
    path: '/api/tables/synonyms',
    summary: 'Pairs of column names that seem to mean the same',
    access: 'anyone',
    query: SynonymsRequest,
    reply: Synonyms,
    handle: async ({ loom, query }) => ({ synonyms: await loom.tables.synonyms(query) }),
  }),
  route({
    method: 'POST',
    path: '/api/tables/synonyms',
    summary: "Accept a synonym, as corrections that map its properties to the name's",
    access: 'admin',
    body: SynonymPair,
    reply: z.array(MadeCorrection),
    status: 201,
    handle: ({ loom, body }) => loom.tables.acceptSynonym(body),
  }),
  route({
    method: 'GET',
    path: '/api/tables/missing-columns',
    summary: 'The columns that tables with the given columns mostly have as well',
    access: 'anyone',
    query: MissingColumnsRequest,
    reply: MissingColumns,
    handle: async ({ loom, query }) => ({
      columns: await loom.tables.missingColumns(query.column, query.limit),
    }),
  }),
];
