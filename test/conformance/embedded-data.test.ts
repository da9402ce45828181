/** The public suites for RDFa, Microdata, JSON-LD in HTML and microformats, run through the readers alone. */

import { readdirSync, readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { DataFactory } from 'n3';
import { Store } from 'oxigraph';
import { isomorphic } from 'rdf-isomorphic';
import { describe, expect, test } from 'vitest';
import { dataSetPath } from '../../bench/data-sets.js';
import { readJsonLdBlocks } from '../../src/extract/embedded/json-ld-blocks.js';
import { isJsonLdScript } from '../../src/extract/embedded/json-ld-script.js';
import { readMicrodata } from '../../src/extract/embedded/microdata.js';
import { parseMicroformats } from '../../src/extract/embedded/microformats.js';
import { readRdfa } from '../../src/extract/embedded/rdfa.js';
import { parsePage } from '../../src/extract/page.js';
import { schemaContext } from '../../src/rdf/json-ld-schema-context.js';
import { toLine } from '../../src/rdf/lines.js';
import { toRdfJs } from '../../src/rdf/rdfjs.js';
import { readRdf } from '../../src/rdf/read.js';
import { respellSchemaOrg } from '../../src/rdf/vocabulary.js';

const read = (...path: string[]) => readFileSync(dataSetPath(...path), 'utf8');
const pageAt = (url: string, ...path: string[]) =>
  parsePage({ url, body: readFileSync(dataSetPath(...path)), contentType: 'text/html' });

function isSameGraph(one, other) {
  const quadsOf = (triples) =>
    [...new Map(triples.map((triple) => [toLine(triple), triple])).values()].map((triple) =>
      DataFactory.quad(...triple.map((term) => toRdfJs(term, DataFactory))),
    );
  return isomorphic(quadsOf(one), quadsOf(other));
}

/** Runs every case, and holds the failures against those that have a reason. */
async function expectFailures(
  cases: Record<string, () => unknown>,
  count: number,
  known: Record<string, string>,
) {
  const failures: string[] = [];
  for (const [name, passes] of Object.entries(cases)) {
    if (
      !(await Promise.resolve()
        .then(passes)
        .catch(() => false))
    ) {
      failures.push(name);
    }
  }
  expect(Object.keys(cases)).toHaveLength(count);
  expect(failures.sort()).toEqual(Object.keys(known).sort());
}

describe('RDFa 1.1', () => {
  const entries = JSON.parse(read('w3c-rdfa/manifest.jsonld'))['@graph'];
  function casesOf(version: string, language: string) {
    const folder = `test-cases/${version}/${language}`;
    const chosen = entries.filter(
      (entry) => entry.versions.includes(version) && entry.hostLanguages.includes(language),
    );
    return Object.fromEntries(
      chosen.map(({ num, expectedResults }) => [
        num,
        () => {
          const url = `http://rdfa.info/test-suite/${folder}/${num}.html`;
          const { triples } = readRdfa(pageAt(url, 'w3c-rdfa', folder, `${num}.html`));
          const store = new Store();
          store.load(triples.map(toLine).join('\n'), { format: 'ttl', base_iri: url });
          return (
            store.query(read('w3c-rdfa', folder, `${num}.sparql`), { base_iri: url }) === expectedResults
          );
        },
      ]),
    );
  }

  test('passes all of HTML5', () => expectFailures(casesOf('rdfa1.1', 'html5'), 170, {}));
  test('passes RDFa Lite in HTML5, but for the optional features', () => {
    const processorGraph = 'Asks for the optional processor graph.';
    const expansion = 'Asks for vocabulary expansion, and axioms that a page names are not obeyed.';
    return expectFailures(casesOf('rdfa1.1-lite', 'html5'), 54, {
      '0238': processorGraph,
      '0239': processorGraph,
      '0313': processorGraph,
      '0240': expansion,
      '0241': expansion,
      '0242': expansion,
    });
  });
  test('passes invalid HTML5', () =>
    expectFailures(casesOf('rdfa1.1', 'html5-invalid'), 28, {
      '0319': 'Expects a prefix bound to a relative IRI to ignore <base>; the parser resolves against it.',
    }));
});

test('Microdata gives the graphs of the W3C Note', () => {
  const { entries } = JSON.parse(read('w3c-microdata-rdf/manifest.jsonld'))['@graph'][0];
  const cases = entries.map(({ action, result }) => [
    action,
    async () => {
      const url = `http://w3c.github.io/microdata-rdf/tests/${action}`;
      const { triples, diagnostics } = readMicrodata(pageAt(url, 'w3c-microdata-rdf', action));
      if (!result) return diagnostics!.length > 0;
      return isSameGraph(
        triples,
        (await readRdf(read('w3c-microdata-rdf', result), 'text/turtle', url)).triples,
      );
    },
  ]);
  const madeUp = "Needs the suite's made-up vocabulary registry; the Note's own is built in.";
  return expectFailures(Object.fromEntries(cases), 84, { '0073.html': madeUp, '0074.html': madeUp });
});

test('JSON-LD in HTML gives the expected triples, or a diagnostic where an error is expected', () => {
  const { baseIri, sequence } = JSON.parse(read('w3c-jsonld/html-manifest.jsonld'));
  const cases = sequence
    .filter((entry) => entry['@type'].includes('jld:ToRDFTest'))
    .map(({ '@id': id, input, expect: expected, option }) => [
      id,
      async () => {
        const [file, target] = input.split('#');
        const page = pageAt(option.base ?? baseIri + file, 'w3c-jsonld', file);
        // A harvest reads every block. The suite also asks for the first alone, or one by its id.
        const scripts = page.elements
          .filter((element) => isJsonLdScript(element) && (!target || element.attribs.id === target))
          .slice(0, option.extractAllScripts === false ? 1 : undefined);
        const { triples, diagnostics } = await readJsonLdBlocks(scripts, page, () =>
          Promise.reject(new Error('Offline')),
        );
        if (!expected) return target ? scripts.length === 0 : diagnostics!.length > 0;
        const graph = await readRdf(read('w3c-jsonld', expected), 'application/n-quads', page.url);
        return diagnostics!.length === 0 && isSameGraph(triples, graph.triples);
      },
    ]);
  return expectFailures(Object.fromEntries(cases), 20, {});
});

test('microformats parse to the expected items', () => {
  const files = readdirSync(dataSetPath('microformats/tests'), { recursive: true, encoding: 'utf8' });
  const cases = files
    .filter((file) => file.endsWith('.json'))
    .map((file) => [
      file.replace(/^microformats-|\.json$/g, ''),
      () => {
        const url = file.includes('-unit') ? 'http://example.test' : 'http://example.com/';
        const page = pageAt(url, 'microformats/tests', file.replace(/json$/, 'html'));
        const parsed = JSON.parse(JSON.stringify(parseMicroformats(page.root.children, url)));
        return isDeepStrictEqual(parsed, JSON.parse(read('microformats/tests', file)));
      },
    ]);
  const library = (fault: string) => `microformats-parser ${fault}.`;
  const emptyAttributes = library('takes an empty attribute for a missing one');
  const valueClass = library('differs on nested value classes');
  return expectFailures(Object.fromEntries(cases), 140, {
    'v2/h-entry/scriptstyletags':
      'Scripts and styles are not handed to the parser, so its `html` values lack them.',
    'v2-unit/implied/implied-name': library('implies a photo for an image without a source'),
    'v2-unit/implied/implied-photo': library('implies a photo for an image without a source'),
    'v2-unit/implied/implied-url': library('resolves an empty link to the base with a final slash'),
    'v2-unit/names/names-microformats': library('refuses some valid root class names'),
    'v2-unit/names/names-microformats-multi': library('repeats a class that is given twice'),
    'v2-unit/names/names-properties': library('differs on which property class names are valid'),
    'v2-unit/names/names-properties-multi': library('misses properties in some class lists'),
    'v2-unit/nested/nested-microformat': library("does not resolve a nested item's value as a URL"),
    'v2-unit/nested/nested-microformat-mistyped': library(
      "takes a nested item's value from a property of another kind",
    ),
    'v2-unit/properties/properties-dt': emptyAttributes,
    'v2-unit/properties/properties-p': emptyAttributes,
    'v2-unit/properties/properties-u': library('differs on the fallbacks of URL properties'),
    'v2-unit/value/value-dt': library('differs on dates made of value classes'),
    'v2-unit/value/value-p': valueClass,
    'v2-unit/value/value-u': valueClass,
  });
});

test('the built-in schema.org context agrees with the published one', () => {
  const published = JSON.parse(read('schemaorg/schemaorgcontext.jsonld'))['@context'];
  const ours = schemaContext()['@context'];
  const differences = Object.entries<string | object>(published).flatMap(([term, definition]) => {
    if (typeof definition !== 'string') return ours[term]?.['@type'] === definition['@type'] ? [] : [term];
    return ours[term] === undefined || ours[term] === respellSchemaOrg(definition) ? [] : [term];
  });
  expect(differences).toEqual([]);
  expect(Object.keys(ours).filter((term) => !(term in published))).toEqual([]);
});
