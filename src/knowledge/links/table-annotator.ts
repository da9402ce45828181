/**
 * Annotates a table with what its provider states: cells with entities, columns with
 * properties, the table with a class. Entities come first, and their classes and facts then vote (after T2K
 * Match, by Ritze, Lehmberg and Bizer). Where they are silent, an ontology's term of the same name will do.
 */

import { getOrInsert } from '../../collections/get-or-insert.js';
import type { OntologyOutline, OntologyTerm, TermKind } from '../../rdf/ontology-terms.js';
import type { SiteTerms } from '../../rdf/site-terms.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { isLiteral, localNameOf, valueOf } from '../../rdf/term.js';
import { owl, rdf, skos } from '../../rdf/vocabulary.js';
import { isMined } from '../corrections/checks.js';
import { linkColumn, sharedBy } from './column-links.js';
import type { DescribedEntity } from './described-entities.js';
import type { EntityMatcher } from './entity-matcher.js';
import type { StoredColumn, StoredTable } from './stored-tables.js';

export interface StatedKnowledge {
  readonly entities: ReadonlyMap<Term, DescribedEntity>;
  readonly matcher: EntityMatcher<Iri>;
  readonly ontologies: readonly OntologyOutline[];
}

/** An annotation, which the reasoner draws nothing from. A correction can map the one term to the other. */
const CLOSE_MATCH = skos('closeMatch');
/** The rows whose stated facts are compared with their cells. */
const ROWS_TO_COMPARE = 10;
const MIN_VOTES = 2;

export class TableAnnotator {
  readonly #termsByName = new Map<string, OntologyTerm[]>();

  constructor(private readonly known: StatedKnowledge) {
    for (const term of known.ontologies.flatMap(({ terms }) => terms)) {
      const key = keyOf(term.kind, localNameOf(term.iri));
      getOrInsert(this.#termsByName, key, () => []).push(term);
    }
  }

  annotate(table: StoredTable, terms: SiteTerms): Triple[] {
    const triples: Triple[] = [];
    const entityOfRow = this.#entitiesOfRows(table);
    const entities = [...entityOfRow.values()];
    const classes = entities.length >= MIN_VOTES ? sharedBy(entities.map((entity) => entity.classes)) : [];
    const match = (term: Iri | undefined, known: Iri | undefined): void => {
      // A correction may have put an ontology's own term in its place.
      if (!term || !known || !isMined(term)) return;
      triples.push([term, CLOSE_MATCH, known]);
      terms.declarations.push([CLOSE_MATCH, rdf('type'), owl('AnnotationProperty')]);
    };
    match(table.rowClass, classes[0] ?? this.#named('class', table.title)[0]?.iri);

    const compared = new Map<Iri, readonly Triple[]>();
    for (const [row, entity] of [...entityOfRow].slice(0, ROWS_TO_COMPARE)) {
      compared.set(row, entity.facts);
    }
    for (const column of table.columns.values()) {
      const links = linkColumn([...column.values.values()].map(valueOf), this.known.matcher);
      for (const [row, value] of column.values) {
        const entity = links.get(valueOf(value));
        if (entity) triples.push([row, terms.mint('link', column.name), entity]);
      }
      const fitting = this.#named('property', column.name).filter(
        ({ domains }) =>
          classes.length === 0 || domains.length === 0 || domains.some((domain) => classes.includes(domain)),
      );
      match(column.property, propertyByValues(column, links, compared) ?? fitting[0]?.iri);
    }
    return triples;
  }

  /** A row that identity has joined to an entity is that. For the votes, a name in common will do as well. */
  #entitiesOfRows(table: StoredTable): Map<Iri, DescribedEntity> {
    const { entities, matcher } = this.known;
    const links = linkColumn([...table.rows.values()], matcher);
    return new Map(
      [...table.rows].flatMap(([row, label]) => {
        const entity = entities.get(row) ?? entities.get(links.get(label)!);
        return entity ? [[row, entity] as const] : [];
      }),
    );
  }

  #named(kind: TermKind, name: string): OntologyTerm[] {
    return this.#termsByName.get(keyOf(kind, name)) ?? [];
  }
}

/** "E-mail" is `email`, and "Authors" is `author`. */
function keyOf(kind: TermKind, name: string): string {
  const letters = name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  return `${kind} ${letters.replace(/ies$/, 'y').replace(/(?<!s)s$/, '')}`;
}

/** The stated property that has the column's values, in most of the rows where any property has. */
function propertyByValues(
  { values }: StoredColumn,
  links: ReadonlyMap<string, Iri>,
  factsOfRows: ReadonlyMap<Iri, readonly Triple[]>,
): Iri | undefined {
  const votes = [...factsOfRows].flatMap(([row, facts]) => {
    if (!values.has(row)) return [];
    const text = valueOf(values.get(row)!);
    const agreeing = facts.filter(([, , object]) =>
      isLiteral(object) ? valueOf(object) === text : object === links.get(text),
    );
    return agreeing.length > 0 ? [new Set(agreeing.map(([, property]) => property))] : [];
  });
  const properties = votes.length >= MIN_VOTES ? sharedBy(votes) : [];
  return properties.length === 1 ? properties[0] : undefined;
}
