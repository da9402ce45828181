import { flag, listOf, url, wholeNumber } from './setting.js';

export const QUERY_SETTINGS = {
  queryTimeoutMs: wholeNumber(10_000, 'How long one query may run. Waiting for its turn does not count.'),
  maxQueryBytes: wholeNumber(1_000_000, 'The longest query text.'),
  maxQueryMemoryMb: wholeNumber(512, 'The memory that one query may take, its answer included.'),
  maxQueryRows: wholeNumber(1_000_000, 'The most rows or triples in one answer.'),
  maxMcpCharacters: wholeNumber(
    20_000,
    'The longest answer of an MCP tool. A longer one is given in parts.',
    10_000,
  ),
  strictDates: flag(
    false,
    'Makes it an error in SPARQL to compare a time, a day and a year with each other.',
  ),
  replicas: wholeNumber(2, 'The threads that answer queries. They share one copy of the graph.', 1, 64),
  queryCacheMb: wholeNumber(64, 'The memory for answers that are kept until the facts change; 0 is off.', 0),
  serviceEndpoints: listOf(url('The SPARQL endpoints that a query may name in `SERVICE`.')),
};
