/** Learning and trying wrappers, from plain data to plain data, so that it can run in a worker. */

import type { ExampleValues, LearnRequest, WrapperTrial } from '../../api/wrappers.js';
import type { Diagnostic } from '../../problems/diagnostic.js';
import { Problem } from '../../problems/problem.js';
import { toLine } from '../../rdf/lines.js';
import type { OntologyTerms } from '../../rdf/ontology-terms.js';
import type { Triple } from '../../rdf/term.js';
import { pageIriOf } from '../addresses.js';
import type { Page } from '../page.js';
import type { Mapping } from './definition/mapping.js';
import { mappingOf } from './definition/mapping.js';
import { parseWrapper, writeWrapper } from './definition/syntax.js';
import type { Field, Fields } from './definition/wrapper.js';
import { isRecordField, mapFields, RECORDS } from './definition/wrapper.js';
import type { Example, ExampleFields, ExampleValue } from './learn/example.js';
import type { MarkedPage } from './learn/induce.js';
import { draftWrapper, induceWrapper } from './learn/induce.js';
import { nodesOf } from './learn/page-tree.js';
import { isNaming } from './read/facts.js';
import { valuesOf } from './read/item.js';
import { readPage } from './read/read-page.js';
import { Scope } from './read/scope.js';
import { contentOf } from './read/text.js';

export async function learnWrapper(
  request: Omit<LearnRequest, 'pages'>,
  pages: readonly Page[],
  embeddedIn: (page: Page) => Promise<readonly Triple[]>,
  ontology: OntologyTerms,
): Promise<{ text: string; diagnostics: readonly Diagnostic[] }> {
  const { name, locale, examples = [] } = request;
  const heading = { name, locale, class: request.class, key: request.key };
  const pageAt = (url: string): Page => {
    const page = URL.canParse(url) && pages.find((candidate) => candidate.url === pageIriOf(url));
    if (!page) throw new Problem('not-found', `${url} is not among the pages.`);
    return page;
  };
  if (new Set(examples.map(({ records }) => records === undefined)).size > 1) {
    throw new Problem(
      'invalid',
      'Give either values or records in all the examples: one wrapper cannot have both.',
    );
  }
  const given = examples.map(({ url, values = {}, records }): Example => {
    const page = pageAt(url);
    const fields = exampleOf(
      records ? { [RECORDS]: records.map((record) => ({ fields: record })) } : values,
      page,
    );
    return { scope: new Scope(page, locale), fields };
  });

  const withEmbedded = async (page: Page): Promise<MarkedPage> => ({
    page,
    embedded: await embeddedIn(page),
  });
  const { wrapper, diagnostics } =
    given.length > 0
      ? induceWrapper(heading, given, pages)
      : draftWrapper(
          heading,
          await Promise.all(pages.map(withEmbedded)),
          request.like && pageAt(request.like).url,
        );
  const meant = { ...wrapper, fields: withMeanings(wrapper.fields, request.fields ?? {}) };
  const fields = withinRanges(meant.fields, mappingOf(meant, ontology), request.fields ?? {});
  return { text: writeWrapper({ ...meant, fields }), diagnostics };
}

function exampleOf(values: ExampleValues, page: Page, nodes = nodesOf(page)): ExampleFields {
  const entries = Object.entries(values).map(([name, given]) => {
    const converted = [given].flat().map((value): ExampleValue | ExampleFields => {
      if (typeof value === 'string') return { text: value };
      if ('fields' in value) return exampleOf(value.fields, page, nodes);
      const node = nodes[value.node];
      if (!node) throw new Problem('invalid', `${page.url} has no node ${value.node}. Load its tree again.`);
      return {
        text: value.text ?? contentOf(node, value.attribute),
        clicked: { node, attribute: value.attribute },
      };
    });
    return [name, converted] as const;
  });
  return new Map(entries);
}

type Meanings = NonNullable<LearnRequest['fields']>;

function meaningOf(name: string, meanings: Meanings): Meanings[string] {
  return (Object.hasOwn(meanings, name) && meanings[name]) || {};
}

function withMeanings(fields: Fields, meanings: Meanings): Fields {
  return mapFields(fields, (field, name): Field => {
    const { type, class: className, key, ...meaning } = meaningOf(name, meanings);
    const property = meaning.property || undefined;
    return isRecordField(field)
      ? { property, class: className, key, ...field, fields: withMeanings(field.fields, meanings) }
      : { property, ...field, ...(type && { type }) };
  });
}

/** Drops a guessed type that the property overrules, and takes no record's own name for another thing. */
function withinRanges(fields: Fields, mapping: Mapping, meanings: Meanings): Fields {
  return mapFields(fields, (field, name): Field => {
    const mapped = mapping.fields.find((other) => other.name === name)!;
    if (isRecordField(field)) {
      return { ...field, fields: withinRanges(field.fields, mapped.type as Mapping, meanings) };
    }
    const isOverruled = field.type !== mapped.type || (field.type === 'thing' && isNaming(mapped));
    return isOverruled && !meaningOf(name, meanings).type ? { ...field, type: undefined } : field;
  });
}

/** Throws if the wrapper is not valid, or takes too long over a page. */
export function tryWrapper(text: string, pages: readonly Page[], ontology: OntologyTerms): WrapperTrial {
  const wrapper = parseWrapper(text);
  const mapping = mappingOf(wrapper, ontology);
  const results = pages.map((page) => {
    const { items, triples, diagnostics } = readPage(wrapper, mapping, new Scope(page, wrapper.locale));
    const isMissing = (name: string): boolean => !items.some((item) => valuesOf(item, name).length > 0);
    const missing = items.length > 0 ? mapping.fields.map(({ name }) => name).filter(isMissing) : [];
    return {
      url: page.url,
      items: [...items],
      missing,
      facts: triples.map(toLine),
      diagnostics: [...diagnostics],
    };
  });
  return {
    text,
    diagnostics: [coverageOf(mapping, results), ...sitePropertiesIn(mapping, ontology)],
    pages: results,
  };
}

function coverageOf({ fields }: Mapping, pages: WrapperTrial['pages']): Diagnostic {
  const read = pages.filter(({ items }) => items.length > 0);
  const gaps = fields.flatMap(({ name }) => {
    const count = read.filter(({ missing }) => !missing.includes(name)).length;
    return count < read.length ? `; ${name} on ${count}` : [];
  });
  const message = `Read ${read.length} of ${pages.length} pages${gaps.join('')}.`;
  return { severity: read.length > 0 ? 'info' : 'warning', code: 'pages-read', message };
}

function sitePropertiesIn(mapping: Mapping, ontology: OntologyTerms): Diagnostic[] {
  const names = unmappedIn(mapping).map((label) => {
    const nearest = ontology.nearest(label, 'property');
    return nearest ? `${label} (did you mean ${nearest}?)` : label;
  });
  const message = `No ontology has a property for ${names.join(', ')}, so the site gets its own. Set "property" to choose one.`;
  return names.length > 0 ? [{ severity: 'info', code: 'site-property', message }] : [];
}

function unmappedIn({ fields }: Mapping): string[] {
  return fields.flatMap(({ label, property, type }) => [
    ...(property ? [] : [label]),
    ...(typeof type === 'object' ? unmappedIn(type) : []),
  ]);
}
