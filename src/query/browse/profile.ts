/**
 * An entity as a reader wants it. Ontologies restate each fact under wider and inverse properties, and
 * several extractors may find it under properties of the same name. Here it is given once, nearest to its source.
 */

import type { FactGroup, Kind, Profile } from '../../api/browse.js';
import { KIND_ROLES } from '../../api/browse.js';
import { getOrInsert } from '../../collections/get-or-insert.js';
import { Mark } from '../../graph/marks.js';
import type { IdTriple } from '../../graph/snapshot.js';
import { LABEL_PROPERTIES } from '../../rdf/labels.js';
import { shortForm } from '../../rdf/short-form.js';
import type { Iri } from '../../rdf/term.js';
import { isIri, isLiteral, valueOf } from '../../rdf/term.js';
import { ol, owl, PREFIXES, rdf, schema } from '../../rdf/vocabulary.js';
import type { Database } from '../../store/database.js';
import { factsOf, findEntity, isGuessed, shortNameOf, unknownEntity } from '../search/description.js';
import { readLabels } from '../search/labels.js';
import { writeConditions } from './conditions.js';
import { marksShown, valuesOf } from './rows.js';
import type { Select } from './survey.js';
import { numberIn } from './survey.js';
import type { Vocabulary } from './vocabulary.js';
import { DESCRIPTIONS, isIncidental } from './vocabulary.js';

const MAX_PROPERTIES = 200;
const MAX_VALUES = 50;
const LINK_EXAMPLES = 5;
/** The kinds of what links to it are found for so many properties. */
const MAX_KINDED_LINKS = 30;

const IDENTIFYING = new Set([rdf('type'), ...LABEL_PROPERTIES]);
/** Lists, provenance and aliases are shown in other ways. */
const UNSHOWN = new Set([rdf('first'), rdf('rest'), ol('authorList'), owl('sameAs')]);

/** An entity's facts with one property, in one direction. */
interface Side {
  readonly property: Iri;
  readonly isIncoming: boolean;
  readonly count: number;
  /** How many of them a page gives. */
  readonly given: number;
}

interface Group extends Side {
  readonly facts: readonly IdTriple[];
}

interface ProfileParts {
  readonly database: Database;
  readonly select: Select;
  readonly vocabulary: Vocabulary;
}

export async function profileOf(
  name: string,
  { database, select, vocabulary }: ProfileParts,
): Promise<Profile> {
  const { snapshot, marks } = vocabulary;
  const { id, entity } = findEntity(snapshot, name);
  const all = id === 0 ? [] : await sidesOf(entity, select, vocabulary);
  if (all.length === 0) throw unknownEntity(name);
  const sides = all.filter(
    (side) => isShown(side) && !all.some((other) => restates(side, other, vocabulary)),
  );

  const outgoing = eachOnce(
    sides
      .filter((side) => !side.isIncoming)
      .map((side) => {
        const property = vocabulary.idOf(side.property);
        const count = snapshot.count(id, property, undefined, marksShown(id, property, vocabulary));
        return { ...side, count, facts: valuesOf(id, property, vocabulary, MAX_VALUES) };
      }),
    vocabulary,
  );
  const incoming = sides
    .filter((side) => side.isIncoming)
    .map((side) => ({ ...side, facts: examplesOf(side, id, vocabulary) }));
  const description = descriptionAmong(outgoing, vocabulary);
  const idsOf = (groups: Group[]): IdTriple[] => groups.flatMap((group) => group.facts);
  const facts = new Map([
    ...(await factsOf(database, snapshot, idsOf(outgoing), 2, marks)),
    ...(await factsOf(database, snapshot, idsOf(incoming), 0, marks)),
  ]);
  const written = ({ property, isIncoming, count, facts: shown }: Group): FactGroup => ({
    property: vocabulary.named(property),
    isIncidental: isIncidental(property),
    count: count - Number(shown.includes(description!)),
    facts: shown.filter((ids) => ids !== description).map((ids) => facts.get(ids)!),
    where: writeConditions([{ property, isInverse: !isIncoming, choices: [entity] }]),
  });

  const types = valuesOf(id, vocabulary.idOf(rdf('type')), vocabulary, MAX_PROPERTIES);
  const classes = types.map((ids) => snapshot.terms.termOf(ids[2])).filter(isIri);
  const linking = await kindsLinkingTo(entity, incoming, select, vocabulary);
  const own = idsOf(outgoing);
  return {
    iri: valueOf(entity),
    label: readLabels(snapshot, [entity], marks).get(entity) ?? shortNameOf(entity),
    kinds: kindsOf(classes, vocabulary),
    isGuess: own.length > 0 && own.every((ids) => isGuessed(ids[3])),
    description: description && facts.get(description),
    facts: outgoing
      .filter(({ property }) => !IDENTIFYING.has(property))
      .map(written)
      .filter(({ count }) => count > 0),
    links: incoming.map((group) => ({ ...written(group), kind: linking.get(group.property) })),
    identity: outgoing.filter(({ property }) => IDENTIFYING.has(property)).map(written),
  };
}

async function sidesOf(entity: Iri, select: Select, vocabulary: Vocabulary): Promise<Side[]> {
  const { snapshot, marks } = vocabulary;
  const id = vocabulary.idOf(entity);
  const sides: Side[] = [];
  for (const isIncoming of [false, true]) {
    const pattern = isIncoming ? `?other ?property ${entity}` : `${entity} ?property ?other`;
    const rows = await select(
      `SELECT ?property (COUNT(*) AS ?count) { ${pattern} } GROUP BY ?property ORDER BY DESC(?count) ?property LIMIT ${MAX_PROPERTIES}`,
    );
    for (const row of rows) {
      const property = row.property as Iri;
      const [subject, object] = isIncoming ? [undefined, id] : [id, undefined];
      const given = snapshot.count(
        subject,
        vocabulary.idOf(property),
        object,
        marks & (Mark.stated | Mark.mined),
      );
      sides.push({ property, isIncoming, count: numberIn(row, 'count'), given });
    }
  }
  return sides;
}

function isShown({ property, isIncoming }: Side): boolean {
  return !UNSHOWN.has(property) && !(isIncoming && property.startsWith(PREFIXES.prov, 1));
}

/** Whether another side says all that this one does, and is the better one to show. */
function restates(side: Side, other: Side, vocabulary: Vocabulary): boolean {
  // An entity's own facts are compared one by one, later.
  if (side === other || !(side.isIncoming || other.isIncoming)) return false;
  const includes = (wide: Side, narrow: Side): boolean =>
    wide.isIncoming === narrow.isIncoming
      ? vocabulary.above(narrow.property).has(wide.property)
      : vocabulary.isMirroredBy(narrow.property, wide.property);
  if (side.count < other.count) {
    const isNamesake = vocabulary.labelOf(side.property) === vocabulary.labelOf(other.property);
    return includes(other, side) && (isNamesake || side.given === 0);
  }
  if (side.count > other.count || !(includes(side, other) || includes(other, side))) return false;
  const lead = other.given - side.given || Number(side.isIncoming) - Number(other.isIncoming);
  return lead === 0 ? vocabulary.isNarrower(other.property, side.property) : lead > 0;
}

/** A value stays under the property that is nearest to its source. Properties of one name become one group. */
function eachOnce(groups: readonly Group[], vocabulary: Vocabulary): Group[] {
  const { terms } = vocabulary.snapshot;
  const nearness = [Mark.stated, Mark.inferred, Mark.mined, Mark.inferredFromMined] as number[];
  const ranked = groups
    .flatMap(({ property, facts }) =>
      facts.map((ids) => ({ property, ids, depth: vocabulary.above(property).size })),
    )
    .sort(
      (one, other) =>
        nearness.indexOf(one.ids[3]) - nearness.indexOf(other.ids[3]) || other.depth - one.depth,
    );
  const kept = new Set<IdTriple>();
  for (const alike of groupBy(ranked, ({ ids }) => valueOf(terms.termOf(ids[2]))).values()) {
    const shown: Iri[] = [];
    for (const { property, ids } of alike) {
      if (shown.some((other) => vocabulary.overlap(property, other))) continue;
      shown.push(property);
      kept.add(ids);
    }
  }

  const isOwn = ({ property }: Group): number => Number(shortForm(property) === property);
  const inOrder = groups.toSorted(
    (one, other) =>
      isOwn(one) - isOwn(other) ||
      vocabulary.labelOf(one.property).localeCompare(vocabulary.labelOf(other.property), 'en'),
  );
  return Array.from(
    groupBy(inOrder, ({ property }) => vocabulary.labelOf(property)).values(),
    (namesakes) => {
      const widest = namesakes.reduce((one, other) => (other.count > one.count ? other : one));
      const facts = namesakes.flatMap((group) => group.facts.filter((ids) => kept.has(ids)));
      // Where not all values were read, only the widest property's own count is known to be true.
      const isCut = widest.count > widest.facts.length;
      return isCut && facts.length > 0 ? widest : { ...widest, facts, count: facts.length };
    },
  ).filter(({ count }) => count > 0);
}

function examplesOf({ property }: Side, entity: number, vocabulary: Vocabulary): IdTriple[] {
  const examples: IdTriple[] = [];
  for (const ids of vocabulary.snapshot.match(
    undefined,
    vocabulary.idOf(property),
    entity,
    vocabulary.marks,
  )) {
    if (examples.push(ids) === LINK_EXAMPLES) break;
  }
  return examples;
}

/** Some pages put HTML into their markup's description, so one without is preferred. */
function descriptionAmong(groups: readonly Group[], vocabulary: Vocabulary): IdTriple | undefined {
  const textOf = (ids: IdTriple): string => {
    const term = vocabulary.snapshot.terms.termOf(ids[2]);
    return isLiteral(term) ? valueOf(term) : '';
  };
  return DESCRIPTIONS.flatMap((wanted) =>
    groups.filter(({ property }) => vocabulary.overlap(property, wanted)),
  )
    .flatMap(({ facts }) => facts)
    .find((ids) => textOf(ids).trim() !== '' && !/<\/?[a-z][^>]*>/i.test(textOf(ids)));
}

/** A site's own words come after the common ones, and do not displace them. */
export function kindsOf(classes: readonly Iri[], vocabulary: Vocabulary): Kind[] {
  const common = classes.filter((type) => !vocabulary.kindOf(type).site);
  const kinds = [...new Set([...vocabulary.narrowestOf(common), ...vocabulary.narrowestOf(classes)])]
    .map((type) => vocabulary.kindOf(type))
    .filter(({ iri }) => iri !== valueOf(schema('Thing')));
  return kinds.sort((one, other) => KIND_ROLES.indexOf(one.role) - KIND_ROLES.indexOf(other.role));
}

/** For each property, the narrowest kind that all the things that link by it are of. */
async function kindsLinkingTo(
  entity: Iri,
  sides: readonly Side[],
  select: Select,
  vocabulary: Vocabulary,
): Promise<Map<Iri, Kind | undefined>> {
  const kinded = sides.filter(({ property }) => property !== rdf('type')).slice(0, MAX_KINDED_LINKS);
  if (kinded.length === 0) return new Map();
  const rows = await select(
    `SELECT ?property ?class (COUNT(*) AS ?count) {
       VALUES ?property { ${kinded.map(({ property }) => property).join(' ')} } ?thing ?property ${entity} ; a ?class
     } GROUP BY ?property ?class ORDER BY ?class`,
  );
  return new Map(
    kinded.map(({ property, count }) => {
      const shared = rows.filter((row) => row.property === property && numberIn(row, 'count') === count);
      return [property, kindsOf(shared.map((row) => row.class!).filter(isIri), vocabulary)[0]];
    }),
  );
}

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) getOrInsert(groups, keyOf(item), () => []).push(item);
  return groups;
}
