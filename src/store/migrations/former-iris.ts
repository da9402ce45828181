/** Keeps the IRIs that were minted so far, with the facts that name their things, before anything is extracted again. */

import type { Kysely } from 'kysely';
import { getOrInsert } from '../../collections/get-or-insert.js';
import { unpackTriples } from '../../rdf/packed-graph.js';
import type { Iri, Triple } from '../../rdf/term.js';
import { localNameOf } from '../../rdf/term.js';
import type { CoreTables } from './core.js';

export interface FormerIriTables {
  formerIris: {
    iri: Iri;
    providerId: string;
    /** Its names and keys, as identity compares them. */
    evidence: string | null;
    /** Or else JSON: the facts that give those, and the `source`, `layer` and `extractor` of their graph. */
    facts: string | null;
  };
}

type Database = Kysely<CoreTables & FormerIriTables>;

const GRAPHS_PER_READ = 200;
const ROWS_PER_STATEMENT = 500;
const MAX_FACTS = 12;
const MAX_TERM_LENGTH = 600;
const MINTED = /^<urn:ontoloom:site:[^/]*\/thing\/|#\w+-[\da-f]{16}>$/;
const NAMING = /^(?:name|label|headline|title|givenName|familyName|firstName|lastName)$/;
const TELLING = /^(?:type|mainEntityOfPage|url|email|sameAs|identifier|isbn|startDate|datePublished)$/;

export async function up(database: Database): Promise<void> {
  await database.schema
    .createTable('formerIris')
    .addColumn('iri', 'text', (column) => column.notNull())
    .addColumn('providerId', 'text', (column) =>
      column.notNull().references('providers.id').onDelete('cascade'),
    )
    .addColumn('evidence', 'text')
    .addColumn('facts', 'text')
    .addPrimaryKeyConstraint('formerIrisKey', ['iri', 'providerId'])
    .execute();
  await database.schema.createIndex('formerIrisByProvider').on('formerIris').column('providerId').execute();

  let last: Iri | undefined;
  do {
    const graphs: CoreTables['graphs'][] = await database
      .selectFrom('graphs')
      .selectAll()
      .where('scope', '!=', 'links')
      .where('providerId', 'in', database.selectFrom('providers').select('id'))
      .$if(last !== undefined, (query) => query.where('graph', '>', last!))
      .orderBy('graph')
      .limit(GRAPHS_PER_READ)
      .execute();
    const rows = graphs.flatMap(rowsOf);
    for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
      await database
        .insertInto('formerIris')
        .values(rows.slice(start, start + ROWS_PER_STATEMENT))
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
    last = graphs.at(-1)?.graph;
  } while (last);
  await database.schema.alterTable('pages').dropColumn('renames').execute();
}

function rowsOf(graph: CoreTables['graphs']): FormerIriTables['formerIris'][] {
  const { providerId, source, layer, extractor } = graph;
  const bySubject = new Map<Iri, Triple[]>();
  for (const triple of soundTriplesOf(graph)) {
    const [subject, predicate, object] = triple;
    const isMinted = MINTED.test(subject) || (extractor === 'wrappers' && subject.includes('#'));
    const name = localNameOf(predicate);
    if (!isMinted || Math.max(subject.length, object.length) > MAX_TERM_LENGTH) continue;
    if (NAMING.test(name)) getOrInsert(bySubject, subject as Iri, () => []).unshift(triple);
    if (TELLING.test(name)) getOrInsert(bySubject, subject as Iri, () => []).push(triple);
  }
  return [...bySubject]
    .filter(([, [first]]) => NAMING.test(localNameOf(first![1])))
    .map(([iri, triples]) => {
      const facts = JSON.stringify({ source, layer, extractor, triples: triples.slice(0, MAX_FACTS) });
      return { iri, providerId, evidence: null, facts };
    });
}

/** A damaged graph must not stop the upgrade. Its page is extracted again. */
function soundTriplesOf(graph: CoreTables['graphs']): Triple[] {
  try {
    return unpackTriples(graph);
  } catch {
    return [];
  }
}
