/** Learning and trying wrappers, from plain data to plain data, so that it can run in a worker. */
import type { ExampleValues, LearnRequest, WrapperTrial } from '../../api/wrappers.js';
import type { Diagnostic } from '../../diagnostic.js';
import { Problem } from '../../problem.js';
import type { OntologyTerms } from '../../rdf/ontology-terms.js';
import type { Triple } from '../../rdf/term.js';
import { pageIriOf } from '../page-iri.js';
import type { Page } from '../page.js';
import { factsOf } from './facts.js';
import type { Example, ExampleFields, ExampleValue } from './learn/example.js';
import type { MarkedPage } from './learn/induce.js';
import { draftWrapper, induceWrapper } from './learn/induce.js';
import type { Mapping } from './mapping.js';
import { mappingOf } from './mapping.js';
import { nodesOf } from './page-tree.js';
import { readPage } from './read.js';
import { contentOf } from './rule.js';
import { Scope } from './scope.js';
import { parseWrapper, writeWrapper } from './syntax.js';
import { readingWithinTime } from './time-limit.js';
import type { Field, Fields } from './wrapper.js';
import { isRecordField, RECORDS } from './wrapper.js';

export async function learnWrapper(
  request: Omit<LearnRequest, 'pages'>,
  pages: readonly Page[],
  embeddedIn: (page: Page) => Promise<readonly Triple[]>,
): Promise<{ text: string; diagnostics: readonly Diagnostic[] }> {
  const { name, locale, examples = [] } = request;
  const heading = { name, locale, class: request.class };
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
  return {
    text: writeWrapper({ ...wrapper, fields: withMeanings(wrapper.fields, request.fields ?? {}) }),
    diagnostics,
  };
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

function withMeanings(fields: Fields, meanings: NonNullable<LearnRequest['fields']>): Fields {
  const entries = Object.entries(fields).map(([name, field]): [string, Field] => {
    const meaning = Object.hasOwn(meanings, name) ? meanings[name] : undefined;
    const property = meaning?.property;
    if (!isRecordField(field)) {
      return [name, { property, ...field, ...(meaning?.type && { type: meaning.type }) }];
    }
    return [
      name,
      { property, class: meaning?.class, ...field, fields: withMeanings(field.fields, meanings) },
    ];
  });
  return Object.fromEntries(entries);
}

/** Throws if the wrapper is not valid, or takes too long over a page. */
export function tryWrapper(text: string, pages: readonly Page[], ontology: OntologyTerms): WrapperTrial {
  const wrapper = parseWrapper(text);
  const mapping = mappingOf(wrapper, ontology);
  const results = pages.map((page) => {
    const items = readingWithinTime(wrapper, () => readPage(wrapper, new Scope(page)));
    const { triples, diagnostics } = factsOf(wrapper, mapping, items, page);
    return { url: page.url, items, facts: triples.map((triple) => `${triple.join(' ')} .`), diagnostics };
  });
  const unmapped = unmappedIn(mapping);
  const message = `No ontology has a property for ${unmapped.join(', ')}, so the site gets its own. Set "property" to choose one.`;
  return {
    text,
    diagnostics: unmapped.length > 0 ? [{ severity: 'info', code: 'site-property', message }] : [],
    pages: results,
  };
}

function unmappedIn({ fields }: Mapping): string[] {
  return fields.flatMap(({ name, property, type }) => [
    ...(property ? [] : [name]),
    ...(typeof type === 'object' ? unmappedIn(type) : []),
  ]);
}
