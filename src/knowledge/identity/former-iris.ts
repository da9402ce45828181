/** The IRIs that things once had, in a table outside the graph. Each finds the entity that its names and keys now fit. */

import type { Iri, Triple } from '../../rdf/term.js';
import type { Database } from '../../store/database.js';
import type { Anchor } from './anchors.js';
import { anchorEvidenceOf } from './anchors.js';
import type { Kinds } from './kinds.js';
import type { Source } from './sightings.js';
import { sightingsIn } from './sightings.js';

const ROWS_PER_STATEMENT = 500;
const ROWS_PER_READ = 10_000;

/** Gives those of the IRIs that the table has, or all that pass a test. */
export async function readFormerIris(
  database: Database,
  wanted: readonly Iri[] | ((iri: Iri) => boolean),
  kinds: Kinds,
): Promise<Anchor[]> {
  const iris = typeof wanted === 'function' ? await formerIrisThat(database, wanted) : wanted;
  const anchors: Anchor[] = [];
  for (let start = 0; start < iris.length; start += ROWS_PER_STATEMENT) {
    const some = iris.slice(start, start + ROWS_PER_STATEMENT);
    const rows = await database.selectFrom('formerIris').selectAll().where('iri', 'in', some).execute();
    for (const { iri, providerId, evidence, facts } of rows) {
      anchors.push({ iri, providerId, evidence: evidence ?? evidenceInFacts(iri, facts!, kinds) });
    }
  }
  return anchors;
}

async function formerIrisThat(database: Database, test: (iri: Iri) => boolean): Promise<Iri[]> {
  const iris: Iri[] = [];
  let last: Iri | undefined = '<>';
  for (let isFirst = true; last; isFirst = false) {
    const rows: { iri: Iri }[] = await database
      .selectFrom('formerIris')
      .select('iri')
      .$if(!isFirst, (query) => query.where('iri', '>', last!))
      .orderBy('iri')
      .limit(ROWS_PER_READ)
      .execute();
    for (const { iri } of rows) if (iri !== iris.at(-1) && test(iri)) iris.push(iri);
    last = rows.at(-1)?.iri;
  }
  return iris;
}

/** The migration kept the facts that name each thing, and where they stood. */
function evidenceInFacts(iri: Iri, facts: string, kinds: Kinds): string {
  const { triples, ...source } = JSON.parse(facts) as Omit<Source, 'scope'> & { triples: Triple[] };
  const sightings = sightingsIn(triples, { ...source, scope: 'page' }, kinds);
  return anchorEvidenceOf(sightings.filter(([each]) => each === iri).map(([, evidence]) => evidence));
}

/** Leaves out those whose provider has gone meanwhile. */
export async function writeFormerIris(database: Database, anchors: readonly Anchor[]): Promise<void> {
  const providers = anchors.length > 0 ? await database.selectFrom('providers').select('id').execute() : [];
  const ids = new Set(providers.map(({ id }) => id));
  const rows = anchors
    .filter(({ providerId }) => ids.has(providerId))
    .map((anchor) => ({ ...anchor, facts: null }));
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    await database
      .insertInto('formerIris')
      .values(rows.slice(start, start + ROWS_PER_STATEMENT))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}
