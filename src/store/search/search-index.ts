/** Keeps the full-text index in step with the graphs. Call these in the commit that writes the graphs. */

import { LABEL_PROPERTIES, labelsIn } from '../../rdf/labels.js';
import { unpackTriplesWith } from '../../rdf/packed-graph.js';
import type { Iri, Resource, Triple } from '../../rdf/term.js';
import { isIri, valueOf } from '../../rdf/term.js';
import { ol, owl, rdf } from '../../rdf/vocabulary.js';
import type { Database } from '../database.js';
import { graphsAt } from '../graphs.js';
import { statement } from '../statement.js';
import { toIndexed } from './full-text.js';
import { indexGrids, unindexGrids } from './grid-index.js';
import type { PageText, Place } from './page-text.js';

export interface IndexedEntity {
  readonly iri: string;
  readonly labels: string;
  readonly type: Iri | null;
}

/** A book of 500 pages. Indexing holds up the commit. */
const MAX_TEXT_LENGTH = 1_000_000;
/** PostgreSQL refuses a vector of over 1 MB. It holds each different word once, with a few bytes more. */
const MAX_VOCABULARY_BYTES = 700_000;
const BYTES_BESIDE_A_WORD = 6;
/** No shorter text can have such a vocabulary. */
const SHORT_TEXT_LENGTH = 50_000;
const MAX_LABELS_LENGTH = 1000;
/** Both databases limit the values in one statement. */
const ROWS_PER_STATEMENT = 500;

const TYPE = rdf('type');
const ANCHOR_TEXT = ol('anchorText');
const LINK_COUNT = ol('linkCount');
const NAMED_INDIVIDUAL = owl('NamedIndividual');
const INDEXED_PROPERTIES = new Set([TYPE, ANCHOR_TEXT, LINK_COUNT, ...LABEL_PROPERTIES]);

const upsertPage = statement((database, { providerId, url, ...content }: Place & Omit<PageText, 'views'>) =>
  database
    .insertInto('searchPages')
    .values({ providerId, url, ...content })
    .onConflict((conflict) =>
      conflict
        .columns(['providerId', 'url'])
        .doUpdateSet(content)
        .where((row) =>
          row.or([
            row('searchPages.iri', '!=', row.ref('excluded.iri')),
            row('searchPages.title', '!=', row.ref('excluded.title')),
            row('searchPages.text', '!=', row.ref('excluded.text')),
          ]),
        ),
    ),
);

const selectEntities = statement((database, place: Place & { scope: 'page' | 'site' }) =>
  database
    .selectFrom('searchEntities')
    .select(['id', 'iri', 'labels', 'type'])
    .where((row) => row.and(place)),
);

/** Indexes a page's text and the labels in its stored graphs. Only what has changed is written. */
export async function indexPage(
  database: Database,
  { providerId, url }: Place,
  page: PageText,
): Promise<void> {
  const [title, text] = [
    fit(page.title, MAX_LABELS_LENGTH),
    withinVocabulary(fit(page.text, MAX_TEXT_LENGTH)),
  ];
  await upsertPage(database, { providerId, url, iri: page.iri, title, text });
  await indexLabels(database, { providerId, url, scope: 'page' });
  await indexGrids(database, { providerId, url }, page);
}

export async function unindexPage(database: Database, { providerId, url }: Place): Promise<void> {
  await unindexGrids(database, { providerId, url });
  await database
    .deleteFrom('searchPages')
    .where((row) => row.and({ providerId, url }))
    .execute();
  await database
    .deleteFrom('searchEntities')
    .where((row) => row.and({ providerId, url, scope: 'page' }))
    .execute();
}

/** Makes the index hold the labels and links in the graphs that are now stored for a page or site, and no others. */
export async function indexLabels(
  database: Database,
  place: Place & { scope: 'page' | 'site' },
): Promise<void> {
  const { providerId, url, scope } = place;
  const triples = (await graphsAt(database, place)).flatMap((graph) =>
    unpackTriplesWith(graph, INDEXED_PROPERTIES),
  );
  if (scope === 'site') await indexLinks(database, place, triples);
  const missing = new Map(entitiesIn(triples).map((entity) => [keyOf(entity), entity]));
  const indexed = await selectEntities(database, { providerId, url, scope });
  const outdated = indexed.filter((entity) => !missing.delete(keyOf(entity))).map(({ id }) => id);

  for (const ids of batchesOf(outdated)) {
    await database.deleteFrom('searchEntities').where('id', 'in', ids).execute();
  }
  for (const entities of batchesOf([...missing.values()])) {
    const rows = entities.map((entity) => ({ providerId, url, scope, ...entity }));
    await database.insertInto('searchEntities').values(rows).execute();
  }
}

/** Gives each of a site's pages the words and the number of the links to it, as the site's graphs have them. */
async function indexLinks(
  database: Database,
  { providerId, url: origin }: Place,
  triples: readonly Triple[],
): Promise<void> {
  const anchorsByPage = new Map<string, string>();
  const countsByPage = new Map<string, number>();
  for (const [subject, predicate, object] of triples) {
    const page = valueOf(subject);
    if (predicate === ANCHOR_TEXT) {
      anchorsByPage.set(page, `${anchorsByPage.get(page) ?? ''}${valueOf(object)}\n`);
    }
    if (predicate === LINK_COUNT) countsByPage.set(page, Number.parseInt(valueOf(object), 10) || 0);
  }
  const rows = await database
    .selectFrom('searchPages')
    .select(['id', 'iri', 'anchors', 'linkCount'])
    .where('providerId', '=', providerId)
    .where('iri', 'like', `${origin}/%`)
    .execute();
  for (const row of rows) {
    const anchors = fit(anchorsByPage.get(row.iri) ?? '', MAX_LABELS_LENGTH);
    const linkCount = countsByPage.get(row.iri) ?? 0;
    if (anchors === row.anchors && linkCount === row.linkCount) continue;
    // Setting the anchors has the page's whole text indexed again.
    const change = anchors === row.anchors ? { linkCount } : { linkCount, anchors };
    await database.updateTable('searchPages').set(change).where('id', '=', row.id).execute();
  }
}

export function entitiesIn(triples: readonly Triple[]): IndexedEntity[] {
  const types = new Map<Resource, Iri>();
  for (const [subject, predicate, object] of triples) {
    const isTelling = predicate === TYPE && isIri(object) && object !== NAMED_INDIVIDUAL;
    if (isTelling && !types.has(subject)) types.set(subject, object);
  }
  return Array.from(labelsIn(triples), ([subject, labels]) => ({
    iri: valueOf(subject),
    labels: fit(labels.join('\n'), MAX_LABELS_LENGTH),
    type: types.get(subject) ?? null,
  }));
}

function keyOf({ iri, type, labels }: IndexedEntity): string {
  return `${iri} ${type} ${labels}`;
}

function fit(text: string, maxLength: number): string {
  return toIndexed(text.slice(0, maxLength));
}

function withinVocabulary(text: string): string {
  if (text.length < SHORT_TEXT_LENGTH) return text;
  const words = new Set<string>();
  let bytes = 0;
  for (const { 0: word, index } of text.matchAll(/[\p{L}\p{N}\p{M}]+/gu)) {
    if (words.has(word)) continue;
    words.add(word);
    bytes += Buffer.byteLength(word.normalize('NFD')) + BYTES_BESIDE_A_WORD;
    if (bytes > MAX_VOCABULARY_BYTES) return text.slice(0, index);
  }
  return text;
}

function* batchesOf<Row>(rows: readonly Row[]): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    yield rows.slice(start, start + ROWS_PER_STATEMENT);
  }
}
