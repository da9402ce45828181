/** Every exported function and every method of a knowledge base, in this process. */

import { join } from 'node:path';
import { text as collect } from 'node:stream/consumers';
import * as library from 'ontoloom';
import { Ontoloom } from 'ontoloom';
import * as terms from '../../dist/rdf/term.js';
import * as vocabulary from '../../dist/rdf/vocabulary.js';
import { TEST_SETTINGS } from '../../test/support/server.js';
import type { Face, Steps } from './face.js';
import { COUNT_TYPES, FLOGIC, PAIRS, RULES, SHAPES, SYNONYMS, TEMPLATE, WRAPPER } from './input.js';

const UNTIMED = new Set([
  // These take one term, element or error, so they have no larger input.
  ...Object.keys({ ...terms, ...vocabulary }),
  'boxOf',
  'SiteTerms',
  'Problem',
  'Ontoloom.problemOf',
  'sparql.mayReuse',
  'sparql.keep',
  'sparql.kept',
  // Others' objects, and steps of the calls that are timed.
  'settings',
  'logger',
  'metrics',
  'sparql.close',
  'wrappers.close',
  'Classifier.scoresOf',
  // They need services, and bench/cluster times them.
  'startWorker',
  'moveFolder',
]);

function methodsOf(owner: string, prototype: object): string[] {
  return Object.entries(Object.getOwnPropertyDescriptors(prototype))
    .filter(([name, { value }]) => name !== 'constructor' && typeof value === 'function')
    .map(([name]) => `${owner}.${name}`);
}

function callsOf(loom: Ontoloom): string[] {
  const functions = Object.entries(library).flatMap(([name, value]) => {
    if (typeof value !== 'function' || UNTIMED.has(name)) return [];
    return /^[A-Z]/.test(name) ? methodsOf(name, value.prototype) : name;
  });
  const methods = Object.entries({ ...Object.fromEntries(Object.entries(loom)), shapes: loom.crawls.shapes })
    .filter(([name]) => !UNTIMED.has(name))
    .flatMap(([name, member]) => methodsOf(name, Object.getPrototypeOf(member)));
  return [...functions, ...methods].filter((name) => !UNTIMED.has(name));
}

/** The calls that need no data folder. */
function standaloneSteps(
  { page: source, examples }: Parameters<Face>[0],
  triples: () => library.Triple[],
): Steps {
  let page: library.Page;
  let content: library.Content;
  let summary: library.NavigationSummary;
  let extractor: library.PageExtractor;
  let classifier: library.Classifier;
  const closure = new library.Closure();
  const query = `SELECT * { ${examples.map((_example, n) => `?s schema:p${n} ?o${n} .`).join(' ')} }`;
  const inferred = () => closure.triples('inferred').next().value as library.Triple;
  return {
    extractPage: () => library.extractPage(source),
    'PageExtractor.open': async () => (extractor = await library.PageExtractor.open()),
    'PageExtractor.extract': () => extractor.extract(source),
    'PageExtractor.close': () => extractor.close(),
    parsePage: () => (page = library.parsePage(source)),
    contentOf: () => (content = library.contentOf(page)),
    tablesOf: () => library.tablesOf(page),
    regionsOf: () => library.regionsOf(page, content),
    navigationOf: () => ({ summary } = library.navigationOf(page, content)),
    parentsOf: () => library.parentsOf([{ url: page.url, summary }], new URL(page.url).origin),
    analyseEnglish: () => library.analyseEnglish(content.text),
    trainAndEvaluate: () => library.trainAndEvaluate(examples),
    trainTopics: () => (classifier = new library.Classifier(library.trainTopics(examples))),
    'Classifier.rank': () => classifier.rank(content),
    'Classifier.classify': () => classifier.classify(content),
    parseQuery: () => library.parseQuery(query),
    generateQuery: () => library.generateQuery(library.parseQuery(query)),
    'Closure.change': () => closure.change({ add: triples() }),
    'Closure.triples': () => [...closure.triples()],
    'Closure.has': () => closure.has(inferred()),
    'Closure.why': () => closure.why(inferred()),
    'Closure.contradictions': () => closure.contradictions(),
    'Closure.limitsReached': () => closure.limitsReached(),
  };
}

export const calls: Face = async (input, data) => {
  const { book, bookUrl, staff } = input;
  const options = { ...TEST_SETTINGS, adminToken: '', data };
  let loom = await Ontoloom.open(options);
  const id = 'catalogue';
  const [{ id: crawlId }] = await loom.crawls.history(id);
  let triples: library.Triple[];
  let exported: string;
  let madeId: string;

  const steps: Steps = {
    '(close)': () => loom.close(),
    backUp: () => library.backUp(join(data, 'copy'), options),
    'Ontoloom.open': async () => (loom = await Ontoloom.open(options)),
    'sparql.start': () => loom.sparql.start(),
    'Ontoloom.extractors': () => loom.extractors(),
    'Ontoloom.export': async () => collect(await loom.export()),
    'Ontoloom.check': () => loom.check(),
    'tokens.ensureAdminToken': () => loom.tokens.ensureAdminToken(),
    'tokens.replaceAdminToken': () => loom.tokens.replaceAdminToken(),
    'tokens.identify': () => loom.tokens.identify(loom.tokens.local),
    'sparql.ask': () => loom.sparql.ask('ASK { ?s ?p ?o }'),
    'sparql.query': () => loom.sparql.query(COUNT_TYPES, { format: 'csv' }),
    'sparql.plan': () => loom.sparql.plan(COUNT_TYPES),
    'sparql.select': () => loom.sparql.select('SELECT * { ?s schema:name ?name }'),
    'sparql.construct': async () =>
      (triples = await loom.sparql.construct('CONSTRUCT WHERE { ?s ?p ?o }', { layers: ['stated'] })),
    'sparql.summary': () => loom.sparql.summary(),
    ...standaloneSteps(input, () => triples),
    'flogic.toSparql': () => loom.flogic.toSparql(FLOGIC, 'schema'),
    'flogic.query': () => loom.flogic.query(FLOGIC, { ontology: 'schema' }),
    'templates.put': () => loom.templates.put('books', TEMPLATE),
    'templates.list': () => loom.templates.list(),
    'templates.has': () => loom.templates.has('books'),
    'templates.call': () => loom.templates.call('books', { part: '1' }),
    'templates.run': () => loom.templates.run('people'),
    'templates.suggest': () => loom.templates.suggest('fact-source', 'subject', { containing: 'volume 3' }),
    'templates.delete': () => loom.templates.delete('books'),
    'search.find': () => loom.search.find('volume press'),
    'search.page': () => loom.search.page(bookUrl(1)),
    'search.labels': () => loom.search.labels(input.examples.map((_example, n) => book(n))),
    'search.describe': () => loom.search.describe('schema:Book'),
    'browse.kinds': () => loom.browse.kinds(),
    'browse.table': () => loom.browse.table({ kind: 'schema:Book', sort: 'name' }),
    'browse.facets': () => loom.browse.facets({ kind: 'schema:Book' }),
    'browse.download': async () => collect(await loom.browse.download({ kind: 'schema:Book' })),
    'browse.profile': () => loom.browse.profile('schema:Book'),
    'sparql.whyEmpty': () => loom.sparql.whyEmpty('SELECT * { ?s a schema:Book ; schema:birthPlace ?place }'),
    'paths.between': () => loom.paths.between({ from: book(0), to: book(3), maxLength: 4 }),
    'paths.similar': () => loom.paths.similar({ iri: book(1) }),
    'tables.find': () => loom.tables.find('cloth'),
    'tables.synonyms': () => loom.tables.synonyms(),
    'tables.missingColumns': () => loom.tables.missingColumns(['Edition']),
    'reasoning.why': () => loom.reasoning.why(`<${book(1)}> a schema:Thing`),
    'reasoning.contradictions': () => loom.reasoning.contradictions(),
    'crawls.get': () => loom.crawls.get(crawlId),
    'crawls.providerOf': () => loom.crawls.providerOf(crawlId),
    'crawls.changes': () => loom.crawls.changes(crawlId, { limit: 1000 }),
    'crawls.history': () => loom.crawls.history(id),
    'crawls.status': () => loom.crawls.status(id),
    'crawls.pages': () => loom.crawls.pages(id, { limit: 1000 }),
    'crawls.page': () => loom.crawls.page(id, bookUrl(1)),
    'crawls.preview': () => loom.crawls.preview({ html: input.page.body }),
    'wrappers.learn': () => loom.wrappers.learn({ name: 'draft' }, 'manual'),
    'wrappers.test': () => loom.wrappers.test({ text: WRAPPER }, id),
    'wrappers.pageTree': () => loom.wrappers.pageTree(id, bookUrl(1)),
    'wrappers.save': () => loom.wrappers.save(id, 'book', WRAPPER),
    'wrappers.get': () => loom.wrappers.get(id, 'book'),
    'wrappers.list': () => loom.wrappers.list(id),
    'wrappers.delete': () => loom.wrappers.delete(id, 'book'),
    'things.list': () => loom.things.list(id),
    'things.setProperty': () =>
      loom.things.setProperty(id, staff.group, staff.field, { property: 'description' }),
    'things.setKind': () => loom.things.setKind(id, staff.group, { kind: 'organization' }),
    'things.undo': () => loom.things.undo(id, staff.group),
    'topics.train': () => loom.topics.train('kinds', { examples: input.examples }),
    'topics.list': () => loom.topics.list(),
    'topics.get': () => loom.topics.get('kinds'),
    'topics.delete': () => loom.topics.delete('kinds'),
    'patterns.learn': () => loom.patterns.learn({ name: 'in', property: 'schema:location', examples: PAIRS }),
    'patterns.get': () => loom.patterns.get('in'),
    'patterns.list': () => loom.patterns.list(),
    'patterns.approve': () => loom.patterns.approve('in', { patterns: ['{subject}, based in {object}'] }),
    'patterns.delete': () => loom.patterns.delete('in'),
    'corrections.export': async () => (exported = await collect(await loom.corrections.export())),
    'corrections.import': () => loom.corrections.import(exported),
    'corrections.add': async () =>
      ([{ id: madeId }] = await loom.corrections.add({ kind: 'merge', term: book(3), into: book(2) })),
    'identity.decide': () => loom.identity.decide({ verdict: 'same', one: book(4), other: book(5) }),
    'identity.aliases': () => loom.identity.aliases(book(4)),
    'identity.doubts': () => loom.identity.doubts(),
    'corrections.list': () => loom.corrections.list(),
    'corrections.undo': () => loom.corrections.undo(madeId),
    'tables.acceptSynonym': () => loom.tables.acceptSynonym(SYNONYMS),
    'ontologies.putRules': () => loom.ontologies.putRules('knows', RULES),
    'ontologies.rules': () => loom.ontologies.rules(),
    'ontologies.rulesText': () => loom.ontologies.rulesText('knows'),
    'ontologies.deleteRules': () => loom.ontologies.deleteRules('knows'),
    'ontologies.put': () => loom.ontologies.put('kinds', input.ontology),
    'ontologies.list': () => loom.ontologies.list(),
    'ontologies.originals': () => loom.ontologies.originals(),
    'Ontoloom.originals': () => loom.originals('template'),
    'ontologies.outlines': () => loom.ontologies.outlines(),
    'ontologies.outline': () => loom.ontologies.outline('kinds'),
    'ontologies.text': () => loom.ontologies.text('schema'),
    'ontologies.delete': () => loom.ontologies.delete('kinds'),
    'shapes.put': () => loom.crawls.shapes.put('books', SHAPES),
    'shapes.list': () => loom.crawls.shapes.list(),
    'shapes.get': () => loom.crawls.shapes.get('books'),
    'shapes.delete': () => loom.crawls.shapes.delete('books'),
    'providers.register': () =>
      loom.providers.register({ name: 'new', email: 'a@example.org', index: input.manual.index }, 'provider'),
    'providers.list': () => loom.providers.list(),
    'providers.get': () => loom.providers.get(id),
    'providers.change': () => loom.providers.change(id, { schedule: 'weekly' }),
    'providers.replaceToken': () => loom.providers.replaceToken(id),
    'crawls.request': () => loom.crawls.request('manual'),
    'crawls.cancel': async () => loom.crawls.cancel((await loom.crawls.request(id)).id),
    '(unlist)': input.unlistBooks,
    'crawls.run': () => loom.crawls.run(id),
    'crawls.confirmRemoval': () => loom.crawls.confirmRemoval(id),
    'changes.list': () => loom.changes.list(),
    'providers.delete': () => loom.providers.delete('manual'),
    // Last, or the refreshes that it schedules would count for other steps.
    'Ontoloom.start': () => loom.start(),
    'Ontoloom.close': () => loom.close(),
  };
  return { offers: callsOf(loom), steps, close: () => loom.close() };
};
