/**
 * JSON-LD to triples. The jsonld package expands the document, and the triples are read straight off the
 * result: its own conversion takes quadratic time on long arrays, and drops IRIs that we can repair.
 */

import jsonld from 'jsonld';
import type { Diagnostic } from '../problems/diagnostic.js';
import { Problem } from '../problems/problem.js';
import type { LoadDocument } from './json-ld-contexts.js';
import { loadContext } from './json-ld-contexts.js';
import { digitsOf } from './json-numbers.js';
import { numberAs, numberKindOf, untypedNumber } from './number-forms.js';
import { quote } from './repair.js';
import { jsonLdProblem } from './syntax-problem.js';
import type { BlankNode, Iri, Literal, Resource, Term, Triple } from './term.js';
import { blankNode, iri, languageText, literal } from './term.js';
import { rdf, xsd } from './vocabulary.js';

export interface JsonLdOptions {
  readonly baseUrl: string;
  /** Without it, schema.org's is the only remote context. */
  readonly loadDocument?: LoadDocument;
  readonly maxNesting?: number;
}

interface Expanded {
  readonly '@id'?: string;
  readonly '@type'?: string | string[];
  readonly '@value'?: unknown;
  readonly '@language'?: string;
  readonly '@list'?: Expanded[];
  readonly '@reverse'?: Record<string, Expanded[]>;
  readonly [property: string]: unknown;
}

interface ExpansionEvent {
  readonly event: { readonly code: string; readonly details: { readonly property?: string } };
}

const DEFAULT_MAX_NESTING = 2000;

/** Reads documents into one graph, as the blocks of one page are: they share their blank node labels. */
export class JsonLdReader {
  /** Those of named graphs too. */
  readonly triples: Triple[] = [];
  readonly #options: JsonLdOptions;
  #blankNodes = 0;

  constructor(options: JsonLdOptions) {
    this.#options = options;
  }

  /** Adds a document's triples and says what it had to leave out, or throws a problem and adds nothing. */
  async read(json: object): Promise<Diagnostic[]> {
    const undefinedKeys = new Set<string>();
    for (const node of await this.#expand(json, undefinedKeys)) this.#node(node);
    return [...undefinedKeys].map((key) => ({
      severity: 'warning',
      code: 'json-ld-key-ignored',
      message: `The key ${quote(key)} was left out: the context gives it no IRI.`,
    }));
  }

  /** Throws if a document nests deeper than `read` allows. */
  requireShallow(json: object): void {
    inspect(json, this.#options.maxNesting ?? DEFAULT_MAX_NESTING);
  }

  /** Whether a document is valid JSON-LD. Adds nothing, and throws if a context cannot be had. */
  async accepts(json: object): Promise<boolean> {
    try {
      await this.#expand(json, new Set());
      return true;
    } catch (error) {
      if (error instanceof Problem && error.kind === 'invalid') return false;
      throw error;
    }
  }

  async #expand(json: object, undefinedKeys: Set<string>): Promise<Expanded[]> {
    const { baseUrl, loadDocument, maxNesting = DEFAULT_MAX_NESTING } = this.#options;
    const options = {
      base: baseUrl,
      // The package caches processed contexts without regard to the base, unless a context sets it.
      ...(inspect(json, maxNesting).usesBase && { expandContext: { '@base': baseUrl } }),
      documentLoader: (url: string) => loadContext(url, loadDocument),
      eventHandler: ({ event }: ExpansionEvent) => {
        if (event.code === 'invalid property') undefinedKeys.add(event.details.property!);
      },
    };
    const nodes = await jsonld.expand(json, options as jsonld.Options.Expand).catch((error: unknown) => {
      const cause = (error as { details?: { cause?: unknown } }).details?.cause;
      throw cause instanceof Problem ? cause : jsonLdProblem(error);
    });
    return nodes as Expanded[];
  }

  #node(node: Expanded): Resource {
    const subject = typeof node['@id'] === 'string' ? resourceOf(node['@id']) : this.#newBlankNode();
    for (const key in node) {
      if (key === '@type') {
        for (const type of [node[key]!].flat()) this.triples.push([subject, rdf('type'), resourceOf(type)]);
      } else if (key === '@graph' || key === '@included') {
        for (const member of node[key] as Expanded[]) this.#object(member);
      } else if (key[0] !== '@') {
        const predicate = resourceOf(key) as Iri;
        for (const value of node[key] as Expanded[]) {
          this.triples.push([subject, predicate, this.#object(value)]);
        }
      }
    }
    for (const [key, holders] of Object.entries(node['@reverse'] ?? {})) {
      for (const holder of holders) this.triples.push([this.#node(holder), iri(key), subject]);
    }
    return subject;
  }

  #object(value: Expanded): Term {
    if ('@value' in value) return literalOf(value);
    if (!value['@list']) return this.#node(value);
    return value['@list'].reduceRight((rest: Resource, item) => {
      const cell = this.#newBlankNode();
      this.triples.push([cell, rdf('first'), this.#object(item)], [cell, rdf('rest'), rest]);
      return cell;
    }, rdf('nil'));
  }

  #newBlankNode(): BlankNode {
    return blankNode(`json${this.#blankNodes++}`);
  }
}

/** Refuses deep nesting, and finds out whether a context depends on the document's address. */
function inspect(json: object, levelsLeft: number, found = { usesBase: false }): { usesBase: boolean } {
  if (levelsLeft === 0) throw new Problem('over-limit', 'Its JSON nests too deeply (see maxPageNesting).');
  for (const key in json) {
    const value: unknown = json[key as keyof typeof json];
    if (typeof value === 'object' && value !== null) inspect(value, levelsLeft - 1, found);
    else if (key === '@vocab' || key === '@base') found.usesBase ||= !URL.canParse(String(value));
  }
  return found;
}

/** JSON-LD allows any text as a blank node's label, which N-Triples does not. */
function resourceOf(id: string): Resource {
  return id.startsWith('_:') ? blankNode(`named${Buffer.from(id).toString('hex')}`) : iri(id);
}

function literalOf({ '@value': value, '@type': type, '@language': language }: Expanded): Literal {
  if (type === '@json') return literal(JSON.stringify(value, inCanonicalForm), rdf('JSON'));
  const datatype = typeof type === 'string' ? iri(type) : undefined;
  if (typeof value === 'boolean') return literal(String(value), datatype ?? xsd('boolean'));
  const digits = digitsOf(value);
  if (digits === undefined) {
    return language ? languageText(String(value), language) : literal(String(value), datatype);
  }
  if (!datatype) return untypedNumber(digits) ?? literal(digits);
  return (numberKindOf(datatype) && numberAs(datatype, digits)) ?? literal(digits, datatype);
}

/** The canonical form of a JSON literal has sorted keys, and numbers as JavaScript writes them. */
function inCanonicalForm(_key: string, value: unknown): unknown {
  if (digitsOf(value) !== undefined) return Number(digitsOf(value));
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
