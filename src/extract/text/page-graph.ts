/** Turns a page's statements into OWL: every term is declared, and has one kind. */

import { anyOf, rounded } from '../../language/confidence.js';
import { titleCased } from '../../language/labels.js';
import type { Argument, Thing } from '../../language/statements/statement.js';
import type { SourcedStatement } from '../../language/statements/statements.js';
import type { Evidence } from '../../rdf/packed-graph.js';
import type { Iri, Literal, Triple } from '../../rdf/term.js';
import { iri, literal } from '../../rdf/term.js';
import { owl, rdf, rdfs, schema, xsd } from '../../rdf/vocabulary.js';
import { hashText } from '../../text/hashing.js';
import type { PageResult } from '../extractor.js';
import { dateLiteral } from '../values/index.js';
import { namesOnlyPeople, schemaClassOf } from '../vocabulary/class-names.js';
import { MinedTerms, TYPE_CLASSES } from '../vocabulary/mined-terms.js';
import type { TaughtFact } from './lessons.js';
import type { PageNames } from './page-names.js';
import type { TextSummary, Witness } from './site-graph.js';
import { altLabelFacts } from './site-graph.js';

/** No single sentence makes a guess certain, so agreement can always add to it. */
const TRUST_IN_SENTENCE = 0.9;

const WITHOUT_EXPONENT = { useGrouping: false, maximumFractionDigits: 20 };

interface Claim {
  readonly triple: Triple;
  /** The confidence that each distinct sentence gives. */
  readonly sentences: Map<string, number>;
}

export class PageGraph {
  readonly #terms: MinedTerms;
  readonly #claims = new Map<string, Claim>();
  readonly #individuals = new Set<Iri>();
  readonly #schema: Triple[] = [];

  constructor(
    private readonly url: string,
    private readonly names: PageNames,
  ) {
    this.#terms = new MinedTerms(url);
  }

  addStatement(statement: SourcedStatement): void {
    const subject = this.#individual(statement.subject);
    if ('classes' in statement) {
      const classes = statement.classes.map((label) => this.#classOf(statement.subject, titleCased(label)));
      this.#claim([subject, rdf('type'), classes[0]!], statement);
      for (const [index, broader] of classes.slice(1).entries()) {
        this.#schema.push([classes[index]!, rdfs('subClassOf'), broader]);
      }
      return;
    }
    const { relation, object } = statement;
    if ('label' in object) {
      this.#claim([subject, this.#terms.mint('link', relation), this.#individual(object)], statement);
    } else {
      const label = object.kind === 'quantity' && object.unit ? `${relation} (${object.unit})` : relation;
      this.#claim([subject, this.#terms.mint('attribute', label), literalOf(object)], statement);
    }
  }

  addTaught(fact: TaughtFact): void {
    const { subject, property, object } = fact;
    const isLink = object.kind === 'name' && !property.takesLiterals;
    const asLiteral = (): Literal => (object.kind === 'date' ? literalOf(object) : literal(object.label));
    const value = isLink ? this.#individual(object) : asLiteral();
    if (property.iri) {
      this.#schema.push([property.iri, rdf('type'), owl(isLink ? 'ObjectProperty' : 'DatatypeProperty')]);
    }
    const predicate = property.iri ?? this.#terms.mint(isLink ? 'link' : 'attribute', property.label);
    this.#claim([this.#individual(subject), predicate, value], fact);
  }

  finish(): PageResult<never, TextSummary> {
    const witnesses = [...this.#claims.values()].flatMap(({ triple, sentences }) =>
      [...sentences].map(([sentence, confidence]): Witness => [
        ...triple,
        hashText(sentence.toLowerCase()),
        rounded(confidence),
      ]),
    );
    for (const name of this.names.typed()) {
      const individual = this.#individual({ ...name, kind: 'name' });
      const [membership, ...names] = this.#terms.named(individual, TYPE_CLASSES[name.type], name.label);
      this.#claim(membership!, name);
      this.#schema.push(...names);
    }
    const isMentioned = (label: string): boolean => this.#individuals.has(this.#terms.iriOf('thing', label));
    for (const [short, full] of this.names.shortForms()) {
      if (!isMentioned(full)) continue;
      if (this.names.typeOf(full) === 'person') {
        this.#schema.push(...altLabelFacts(this.#terms.iriOf('thing', full), short));
      } else this.#terms.mint('thing', short, full);
    }

    const evidence = [...this.#claims.values()].map(evidenceOf);
    const mentions = [...this.#individuals].map((individual): Triple => [
      iri(this.url),
      schema('mentions'),
      individual,
    ]);
    if (mentions.length > 0) this.#schema.push([schema('mentions'), rdf('type'), owl('ObjectProperty')]);
    // A full name that takes part in nothing here may still explain another page's short form.
    const names = this.names.entities().filter(({ label }) => isMentioned(label) || label.includes(' '));
    return {
      triples: [
        ...this.#terms.declarations,
        ...this.#schema,
        ...mentions,
        ...evidence.map(({ triple }) => triple),
      ],
      evidence,
      summary: {
        names: names.map(({ label, type, acronym, use }) => ({
          label,
          type,
          acronym,
          use,
          isMinted: isMentioned(label),
        })),
        witnesses,
      },
    };
  }

  /** A class goes under schema.org's only where its noun and its member agree on that. */
  #classOf(member: Thing, label: string): Iri {
    const type = this.names.typeOf(this.names.fullLabelOf(member.label));
    const isPerson = type === 'person' && namesOnlyPeople(label);
    const parent = isPerson ? 'Person' : schemaClassOf(label);
    const agrees = type !== undefined && type !== 'other' && parent === TYPE_CLASSES[type];
    return this.#terms.classNamed(label, agrees ? parent : undefined);
  }

  #individual(thing: Thing): Iri {
    const label = thing.kind === 'name' ? this.names.fullLabelOf(thing.label) : thing.label;
    const individual = this.#terms.mint('thing', label);
    for (const variant of thing.kind === 'phrase' ? thing.variants : []) {
      this.#terms.mint('thing', variant, label);
    }
    this.#individuals.add(individual);
    return individual;
  }

  #claim(triple: Triple, { sentence, confidence }: { sentence: string; confidence: number }): void {
    if (triple[0] === triple[2]) return;
    const key = triple.join(' ');
    const claim = this.#claims.get(key) ?? { triple, sentences: new Map<string, number>() };
    claim.sentences.set(
      sentence,
      Math.max(confidence * TRUST_IN_SENTENCE, claim.sentences.get(sentence) ?? 0),
    );
    this.#claims.set(key, claim);
  }
}

function evidenceOf({ triple, sentences }: Claim): Evidence {
  const [sentence] = [...sentences].reduce((best, other) => (other[1] > best[1] ? other : best));
  return { triple, confidence: rounded(anyOf(sentences.values())), sentence };
}

function literalOf(argument: Exclude<Argument, Thing>): Literal {
  const { value } = argument;
  if (typeof value === 'number') {
    const digits = String(value).includes('e') ? value.toLocaleString('en', WITHOUT_EXPONENT) : String(value);
    return literal(digits, xsd(Number.isInteger(value) ? 'integer' : 'decimal'));
  }
  return dateLiteral(value);
}
