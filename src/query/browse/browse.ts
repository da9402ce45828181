/** The knowledge base for people who write no queries: kinds of thing, a table of each, and each thing's profile. */

import { setImmediate as letOthersIn } from 'node:timers/promises';
import type { Facets, Kinds, Profile, ThingRow, ThingTable } from '../../api/browse.js';
import {
  DownloadRequest,
  FacetsRequest,
  KindsRequest,
  MAX_DESCRIBED_KINDS,
  TableRequest,
} from '../../api/browse.js';
import { validate } from '../../api/validate.js';
import { providerIri } from '../../knowledge/provenance.js';
import { Problem } from '../../problems/problem.js';
import { requireIri } from '../../rdf/read-iri.js';
import type { Term } from '../../rdf/term.js';
import { iri } from '../../rdf/term.js';
import type { Database } from '../../store/database.js';
import { listProviders } from '../../store/providers.js';
import type { QueryOptions, Sparql } from '../sparql.js';
import { CLASSES, countsIn } from '../summary.js';
import { writeConditions } from './conditions.js';
import { writeCsv, writeJson } from './download.js';
import type { FacetParts } from './facets.js';
import { facetsOf, inWords } from './facets.js';
import { propertiesOf } from './kind-properties.js';
import { kindsAmong, onlyKind } from './kinds.js';
import { patternsOf } from './patterns.js';
import { profileOf } from './profile.js';
import { rowsOf } from './rows.js';
import type { Select } from './survey.js';
import { countOf } from './survey.js';
import { orderedThings, readableQuery } from './table-queries.js';
import type { View } from './view.js';
import { propertyOf, viewOf } from './view.js';
import { withVocabulary } from './vocabulary.js';

const USUAL_KINDS = 200;
const VALUES_IN_A_CELL = 6;
/** Some milliseconds' work, after which other requests get a turn. */
const ROWS_PER_TURN = 200;

export class Browse {
  constructor(private readonly parts: { database: Database; sparql: Sparql }) {}

  /** The kinds of thing that the sites describe, with their counts and, if asked for, their properties. */
  async kinds(request: KindsRequest = {}, options: QueryOptions = {}): Promise<Kinds> {
    const { q, kind, properties, offset, ...rest } = validate(KindsRequest, request, 'The request');
    const limit = rest.limit ?? (properties > 0 ? MAX_DESCRIBED_KINDS : USUAL_KINDS);
    if (properties > 0 && limit > MAX_DESCRIBED_KINDS) {
      throw new Problem(
        'invalid',
        `With properties, limit is at most ${MAX_DESCRIBED_KINDS}. Page with offset.`,
      );
    }
    const counts = countsIn(await this.parts.sparql.select(CLASSES, options));
    return this.#read(options, async (parts) => {
      const all = kindsAmong(counts, parts.vocabulary);
      const part = q.trim().toLowerCase();
      const kinds = (kind ? [onlyKind(requireIri(kind), all, counts, parts.vocabulary)] : all).filter(
        ({ label, plural }) => `${label}\n${plural}`.toLowerCase().includes(part),
      );
      const items = kinds.slice(offset, offset + limit);
      for (const item of properties > 0 ? items : []) {
        Object.assign(item, await propertiesOf(iri(item.iri), properties, parts));
      }
      return { total: kinds.length, items };
    });
  }

  /** One page of the things of a kind, with the number of all. */
  async table(asked: TableRequest, options: QueryOptions = {}): Promise<ThingTable> {
    const { offset, limit, ...request } = validate(TableRequest, asked, 'The request');
    return this.#read(options, async (parts) => {
      const { select, vocabulary } = parts;
      const view = await viewOf(request, select, vocabulary);
      const total = await totalOf(view, select);
      const page = `${orderedThings(view, request, total)} OFFSET ${offset} LIMIT ${limit}`;
      const things = (await select(page)).map((row) => row.thing!);
      return {
        kind: view.kind && vocabulary.kindOf(view.kind),
        total,
        conditions: view.conditions.map((condition, place) => ({
          label: inWords(condition, parts),
          without: writeConditions(view.conditions.toSpliced(place, 1)),
        })),
        emptiedBy: total === 0 ? await emptierOf(view, parts) : undefined,
        columns: view.columns.map((usage) => propertyOf(usage, vocabulary)),
        properties: view.survey.usages.map((usage) => propertyOf(usage, vocabulary)),
        rows: rowsOf(things, view, vocabulary, VALUES_IN_A_CELL),
        sparql: readableQuery(view, request, total),
      };
    });
  }

  /** The commonest values of the properties by which a table can be narrowed. */
  async facets(asked: FacetsRequest, options: QueryOptions = {}): Promise<Facets> {
    const request = validate(FacetsRequest, asked, 'The request');
    return this.#read(options, async (parts) => ({
      facets: await facetsOf(await viewOf(request, parts.select, parts.vocabulary), request, parts),
    }));
  }

  /** All the rows of a table with all their values, as text, piece by piece. */
  async download(asked: DownloadRequest, options: QueryOptions = {}): Promise<AsyncIterable<string>> {
    const request = validate(DownloadRequest, asked, 'The request');
    return this.#read(options, async ({ select, vocabulary }) => {
      const view = await viewOf(request, select, vocabulary);
      const query = orderedThings(view, request, await totalOf(view, select));
      // In this format each line is a term, which is far less work to read than JSON.
      const { body } = await this.parts.sparql.query(query, { ...options, format: 'tsv' });
      const things = body.toString().split('\n').slice(1).filter(Boolean) as Term[];
      const columns = view.columns.map((usage) => propertyOf(usage, vocabulary));
      return (request.format === 'json' ? writeJson : writeCsv)(
        columns,
        this.#batchesOf(things, view, options),
      );
    });
  }

  /** What a thing is, each of its facts once, and the links to it, counted. */
  profile(entity: string, options: QueryOptions = {}): Promise<Profile> {
    return this.#read(options, (parts) => profileOf(entity, { ...parts, database: this.parts.database }));
  }

  async #read<Result>(options: QueryOptions, read: (parts: FacetParts) => Promise<Result>): Promise<Result> {
    const { database, sparql } = this.parts;
    const select: Select = async (query) => (await sparql.select(query, options)).rows;
    const providers = (await listProviders(database)).filter(({ status }) => status !== 'pending');
    const sites = new Map<Term, string>(providers.map(({ id, name }) => [providerIri(id), name]));
    return withVocabulary(sparql, options, (vocabulary) => read({ select, vocabulary, sites }));
  }

  /** No state of the graph is held while a slow client reads. */
  async *#batchesOf(things: readonly Term[], view: View, options: QueryOptions): AsyncGenerator<ThingRow[]> {
    for (let start = 0; start < things.length; start += ROWS_PER_TURN) {
      const batch = things.slice(start, start + ROWS_PER_TURN);
      yield await withVocabulary(this.parts.sparql, options, (vocabulary) =>
        rowsOf(batch, view, vocabulary, Infinity),
      );
      await letOthersIn();
    }
  }
}

async function totalOf(view: View, select: Select): Promise<number> {
  return view.words.length > 0 ? countOf(select, patternsOf(view)) : view.survey.total;
}

/** The first condition or word that leaves nothing, of what the kind and those before it leave. */
async function emptierOf(view: View, parts: FacetParts): Promise<string | undefined> {
  const { conditions, words } = view;
  const labels = [
    ...conditions.map((each) => inWords(each, parts)),
    ...words.map((word) => `the word “${word}”`),
  ];
  for (let count = view.kind ? 0 : 1; count < labels.length; count++) {
    const wordCount = Math.max(0, count - conditions.length);
    const part = { ...view, conditions: conditions.slice(0, count), words: words.slice(0, wordCount) };
    if ((await countOf(parts.select, patternsOf(part))) === 0) return labels[count - 1];
  }
  return labels.at(-1);
}
