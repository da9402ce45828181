/** The operator's ontologies and rules. A change is checked as a whole, and is in force when it returns. */

import { isDeepStrictEqual } from 'node:util';
import type { Original } from '../api/originals.js';
import type { Diagnostic } from '../problems/diagnostic.js';
import { messageOf, Problem } from '../problems/problem.js';
import type { RdfMediaType } from '../rdf/formats.js';
import { RDF_MEDIA_TYPES } from '../rdf/formats.js';
import type { OntologyOutline } from '../rdf/ontology-terms.js';
import { valueOf } from '../rdf/term.js';
import { owl } from '../rdf/vocabulary.js';
import { writeRdf } from '../rdf/write.js';
import type { Database } from '../store/database.js';
import type { Document, Documents } from '../store/documents.js';
import type { Ontology } from './installed-ontologies.js';
import { outlineOf, parseOntologies, parseRuleDocuments, SCHEMA_ORG } from './installed-ontologies.js';
import type { Knowledge } from './knowledge.js';

export interface OntologySummary {
  readonly name: string;
  readonly triples: number;
  readonly classes: number;
  readonly properties: number;
  /** What was mended or left out on reading it. */
  readonly diagnostics: readonly Diagnostic[];
}

interface Installed {
  readonly ontologies: readonly Ontology[];
  readonly outlines: readonly OntologyOutline[];
}

export class Ontologies {
  #cache: { readonly documents: readonly Document[]; readonly installed: Promise<Installed> } | undefined;
  #changes: Promise<unknown> = Promise.resolve();

  constructor(private readonly parts: { database: Database; documents: Documents; knowledge: Knowledge }) {}

  /** Every installed ontology, `schema` included. The same array until one changes. */
  async outlines(): Promise<readonly OntologyOutline[]> {
    return (await this.#installed()).outlines;
  }

  async outline(name: string): Promise<OntologyOutline> {
    return named('ontology', name, await this.outlines());
  }

  async list(): Promise<OntologySummary[]> {
    const { ontologies, outlines } = await this.#installed();
    return ontologies.map((ontology, place) => summaryOf(ontology, outlines[place]!));
  }

  /** The text as it was given if the syntax is the same, else its triples written anew. */
  async text(name: string, mediaType: RdfMediaType = RDF_MEDIA_TYPES.turtle): Promise<string> {
    const document = await this.parts.documents.find('ontology', name);
    if (document?.mediaType === mediaType) return document.text;
    const { triples } = named('ontology', name, (await this.#installed()).ontologies);
    let text = '';
    for await (const piece of writeRdf([triples], mediaType)) text += piece;
    return text;
  }

  put(
    name: string,
    text: string,
    mediaType: RdfMediaType = RDF_MEDIA_TYPES.turtle,
  ): Promise<OntologySummary> {
    return this.#change(async () => {
      const document = { name, mediaType, text };
      const { ontologies, outlines } = await read([...(await this.#others(name)), document]);
      const ontology = named('ontology', name, ontologies);
      if (ontology.triples.length === 0) {
        throw new Problem('invalid', `The ontology "${name}" has no triples. To remove it, delete it.`);
      }
      await this.#checkRulesAgainst(outlines);
      await this.parts.documents.put('ontology', document);
      return summaryOf(ontology, named('ontology', name, outlines));
    });
  }

  delete(name: string): Promise<void> {
    return this.#change(async () => {
      const { database, documents } = this.parts;
      named('ontology', name, await this.outlines());
      const document = await documents.find('ontology', name);
      if (!document) {
        throw new Problem(
          'conflict',
          `"${name}" is built in. Put another ontology under that name to replace it.`,
        );
      }
      const user = await database
        .selectFrom('providers')
        .select('id')
        .where('ontology', '=', name)
        .executeTakeFirst();
      const original = documents.fileUnder('ontology', document);
      if (user && !original && name !== SCHEMA_ORG) {
        throw new Problem(
          'conflict',
          `The provider ${user.id} uses the ontology "${name}". Give it another first.`,
        );
      }
      const remaining = [...(await this.#others(name)), ...(original ? [original] : [])];
      await this.#checkRulesAgainst((await read(remaining)).outlines);
      await documents.delete('ontology', name);
    });
  }

  /** schema.org is one too, though it is no file and cannot be deleted. */
  async originals(): Promise<Original[]> {
    const { documents } = this.parts;
    const files = await documents.originals('ontology');
    if (files.some(({ name }) => name === SCHEMA_ORG)) return files;
    const isReplaced = (await documents.find('ontology', SCHEMA_ORG)) !== undefined;
    return [...files, { name: SCHEMA_ORG, state: isReplaced ? 'replaced' : 'built-in' }];
  }

  /** The documents of F-logic rules. */
  rules(): Promise<Document[]> {
    return this.parts.documents.list('rules');
  }

  async rulesText(name: string): Promise<string> {
    return named('rules document', name, await this.rules()).text;
  }

  /** Tells how many rules the text holds. */
  putRules(name: string, text: string): Promise<number> {
    return this.#change(async () => {
      const document = { name, mediaType: 'text/plain', text };
      const count = new Set(parseRuleDocuments([document], await this.outlines()).map((rule) => rule.text))
        .size;
      if (count === 0) {
        throw new Problem('invalid', `The text of "${name}" holds no rule. To remove it, delete it.`);
      }
      await this.parts.documents.put('rules', document);
      return count;
    });
  }

  deleteRules(name: string): Promise<void> {
    return this.#change(async () => {
      const document = named('rules document', name, await this.rules());
      const original = this.parts.documents.fileUnder('rules', document);
      if (original) parseRuleDocuments([original], await this.outlines());
      await this.parts.documents.delete('rules', name);
    });
  }

  /** One at a time, so that no change is checked against a state that another is about to end. */
  #change<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#changes.then(work).then(async (value) => {
      await this.parts.knowledge.catchUp();
      return value;
    });
    this.#changes = Promise.allSettled([result]);
    return result;
  }

  async #installed(): Promise<Installed> {
    const documents = await this.parts.documents.list('ontology');
    if (!this.#cache || !isDeepStrictEqual(this.#cache.documents, documents)) {
      this.#cache = { documents, installed: read(documents) };
    }
    return this.#cache.installed;
  }

  async #others(name: string): Promise<Document[]> {
    return (await this.parts.documents.list('ontology')).filter((document) => document.name !== name);
  }

  async #checkRulesAgainst(outlines: readonly OntologyOutline[]): Promise<void> {
    const rules = await this.rules();
    try {
      parseRuleDocuments(rules, outlines);
    } catch (error) {
      throw new Problem(
        'conflict',
        `This change would break a rule, so change the rule first. ${messageOf(error)}`,
      );
    }
  }
}

async function read(documents: readonly Document[]): Promise<Installed> {
  const ontologies = await parseOntologies(documents);
  return { ontologies, outlines: ontologies.map(outlineOf) };
}

function named<Item extends { readonly name: string }>(
  kind: string,
  name: string,
  items: readonly Item[],
): Item {
  const item = items.find((candidate) => candidate.name === name);
  if (item) return item;
  const names = items.map((candidate) => candidate.name).join(', ') || 'none';
  throw new Problem('not-found', `There is no ${kind} "${name}". Installed: ${names}.`);
}

function summaryOf({ name, triples, diagnostics }: Ontology, { terms }: OntologyOutline): OntologySummary {
  const classes = terms.filter((term) => term.kind === 'class').length;
  const imports = triples
    .filter((triple) => triple[1] === owl('imports'))
    .map((triple): Diagnostic => ({
      severity: 'info',
      code: 'import-not-followed',
      message: `${valueOf(triple[2])} is not fetched. Install it as an ontology of its own.`,
    }));
  return {
    name,
    triples: triples.length,
    classes,
    properties: terms.length - classes,
    diagnostics: [...diagnostics, ...imports],
  };
}
