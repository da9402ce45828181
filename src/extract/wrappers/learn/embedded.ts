/** Turns the data that a page embeds (JSON-LD, Microdata, RDFa) into an example for the pages that embed none. */

import { groupBySubject } from '../../../rdf/descriptions.js';
import type { Iri, Term, Triple } from '../../../rdf/term.js';
import { isIri, isLiteral, localNameOf, valueOf } from '../../../rdf/term.js';
import { PREFIXES, rdf, schema } from '../../../rdf/vocabulary.js';
import type { Scope } from '../read/scope.js';
import type { Example, ExampleFields, ExampleValue } from './example.js';
import { isValue, leavesOf } from './example.js';
import { locate } from './locate.js';
import { spellingOf } from './spelling.js';

/** Every page of a site has these, whatever it is about. */
const SITE_FURNITURE = new Set<Term>(
  ['WebSite', 'WebPage', 'BreadcrumbList', 'ListItem', 'SiteNavigationElement'].map(schema),
);

export interface EmbeddedExample extends Example {
  readonly class: string;
  /** The classes of its nested records, by field. */
  readonly classes: ReadonlyMap<string, string>;
}

/** Describes the schema.org thing of which the page shows the most. */
export function exampleFrom(triples: readonly Triple[], scope: Scope): EmbeddedExample | undefined {
  const descriptions = groupBySubject(triples);
  const classOf = (thing: Term): string | undefined => {
    const type = descriptions.get(thing)?.find(([, predicate]) => predicate === rdf('type'))?.[2];
    return type && isIri(type) && !SITE_FURNITURE.has(type) ? prefixedName(type) : undefined;
  };

  const describe = (thing: Term, classes?: Map<string, string>): ExampleFields => {
    const fields = new Map<string, (ExampleValue | ExampleFields)[]>();
    for (const [, predicate, object] of descriptions.get(thing) ?? []) {
      const name = prefixedName(predicate);
      const nestedClass = classOf(object);
      const given = isLiteral(object)
        ? shown(valueOf(object), scope)
        : classes && nestedClass && describe(object);
      if (!name || !given || (!isValue(given) && given.size === 0)) continue;
      if (nestedClass) classes?.set(name, nestedClass);
      fields.set(name, [...(fields.get(name) ?? []), given]);
    }
    return fields;
  };

  const examples = [...descriptions.keys()].flatMap((thing) => {
    const type = classOf(thing);
    const classes = new Map<string, string>();
    return type ? [{ scope, class: type, classes, fields: describe(thing, classes) }] : [];
  });
  const size = ({ fields }: Example): number => leavesOf(fields).length;
  return examples.filter(size).sort((first, second) => size(second) - size(first))[0];
}

function prefixedName(term: Iri): string | undefined {
  return term.startsWith(`<${PREFIXES.schema}`) && /^\w+$/.test(localNameOf(term))
    ? `schema:${localNameOf(term)}`
    : undefined;
}

/** Only what a reader sees: pages without the embedded data lack its attributes too. */
function shown(value: string, scope: Scope): ExampleValue | undefined {
  const text = spellingOf(value, scope);
  if (text === undefined) return undefined;
  const { whole, partial } = locate(text, scope);
  return [...whole, ...partial].some((place) => !place.attribute) ? { text } : undefined;
}
