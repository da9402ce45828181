/**
 * The skeleton ontology: the labels of a site's menus as classes of pages under their parents, and as individuals
 * where they name things. A class is made only for a member. A page's type comes from the path of links that leads to it, such as People > Faculty > a name.
 */

import { plainName } from '../../language/labels.js';
import { singularOf } from '../../language/lemmas.js';
import { likenessToPerson } from '../../language/people/index.js';
import type { Iri, Triple } from '../../rdf/term.js';
import { iri } from '../../rdf/term.js';
import { PREFIXES, rdf, rdfs, schema } from '../../rdf/vocabulary.js';
import { schemaClassOf } from '../vocabulary/class-names.js';
import type { HeldFact } from '../vocabulary/held-facts.js';
import type { MinedTerms } from '../vocabulary/mined-terms.js';
import { TYPE_CLASSES } from '../vocabulary/mined-terms.js';
import type { Hierarchy } from './hierarchy.js';
import { isCourtesy } from './labels.js';
import type { Members } from './members.js';
import { namesakesIn } from './namesakes.js';
import type { Kind, Roles } from './roles.js';
import { rolesOf } from './roles.js';
import type { Section } from './sections.js';
import { sectionsOf } from './sections.js';
import type { SitePage } from './site-pages.js';

/** What a section passes on to those below it. */
interface Context {
  /** The nearest section whose label could be a class of pages. */
  readonly topic?: Section;
  /** The nearest section that is a kind, with no individual in between. */
  readonly kind?: Section;
  /** The nearest individual. */
  readonly subject?: Iri;
}

const TYPE = rdf('type');
const MAIN_ENTITY_OF = schema('mainEntityOfPage');
/** A longer label is a title. */
const MOST_TOPIC_WORDS = 5;

export class Skeleton {
  readonly facts: HeldFact[] = [];
  /** The individual that each page describes. */
  readonly individuals = new Map<SitePage, Iri>();
  readonly #roles: Roles;
  readonly #namesakeKeys: Map<Section, string>;
  readonly #contexts = new Map<Section, Context>();
  readonly #topicClasses = new Map<Section, Iri>();
  readonly #kindClasses = new Map<Section, Iri>();
  /** For each label, the sections that it stands right under, individuals aside. */
  readonly #uses = new Map<string, Set<Section | undefined>>();

  constructor(
    hierarchy: Hierarchy,
    private readonly terms: MinedTerms,
    /** Whether `things` has read what a page is about. */
    private readonly isOfThing: (url: string) => boolean,
  ) {
    const all = sectionsOf(hierarchy);
    this.#roles = rolesOf(all);
    this.#namesakeKeys = namesakeKeysOf(this.#roles);
    const sections = all.slice(1);
    this.#noteUses(sections);
    for (const section of sections) this.#place(section, this.#contexts.get(section.parent!) ?? {});
    for (const kind of this.#roles.kinds.keys()) this.#typeGuests(kind);
  }

  #noteUses(sections: readonly Section[]): void {
    const note = (name: string, topic: Section | undefined): void =>
      void this.#uses.set(name, (this.#uses.get(name) ?? new Set<Section | undefined>()).add(topic));
    // The classes of names hold all over the site, so no section may take their IRIs for its own.
    const concepts = Array.from(
      new Set(this.#roles.individuals.values()),
      ({ concept }) => concept ?? [],
    ).flat();
    for (const label of [...Object.values(TYPE_CLASSES), ...concepts]) note(useOf(label), undefined);

    const topics = new Map<Section, Section>();
    for (const section of sections) {
      const topic = topics.get(section.parent!) ?? section.parent!;
      if (this.#roles.individuals.has(section)) topics.set(section, topic);
      else note(useOf(section.label), topic);
    }
  }

  #place(section: Section, context: Context): void {
    const members = this.#roles.individuals.get(section);
    const kind = this.#roles.kinds.get(section);
    if (members && !members.areNames && section.page && this.isOfThing(section.page.url)) {
      this.#contexts.set(section, { topic: context.topic });
      return;
    }
    if (members) {
      this.#contexts.set(section, {
        topic: context.topic,
        subject: this.#individual(section, members, context),
      });
      return;
    }
    const { label, page } = section;
    const mayBeTopic = namesTopic(label);
    const topic = mayBeTopic ? section : context.topic;
    this.#contexts.set(section, { ...context, topic, kind: kind ? section : context.kind });
    // Any other label becomes a class only with what stands under it.
    const isOutlined = section.isInMenu || (section.isInMap && !section.isNumbered);
    if (kind || !page || !mayBeTopic || !isOutlined || isCourtesy(label)) return;
    this.#say(section, [iri(page.url), TYPE, this.#topicClass(section)]);
    // "Cost of Living" under Korea is one of several such pages: the one about Korea.
    if (context.subject) this.#say(section, [iri(page.url), schema('about'), context.subject]);
  }

  #individual(section: Section, members: Members, context: Context): Iri {
    const { label, page } = section;
    const name = plainName(label, members.type);
    const key = this.#namesakeKeys.get(section) ?? name;
    const individual = this.terms.mint('thing', members.areNames ? name : label, key);
    const classes = [
      this.#fittingKind(members, context),
      members.areNames ? this.#nameClass(members) : undefined,
    ];
    for (const type of classes) if (type) this.#say(section, [individual, TYPE, type]);
    const kind = context.kind && this.#roles.kinds.get(context.kind);
    const common = members.areNames
      ? members.type && TYPE_CLASSES[members.type]
      : classes[0] && kind && schemaClassOf(kind.label);
    if (common) this.#say(section, ...this.terms.named(individual, common, name));
    if (page) {
      this.#say(section, [individual, MAIN_ENTITY_OF, iri(page.url)]);
      this.individuals.set(page, individual);
    }
    return individual;
  }

  #nameClass({ type, concept }: Members): Iri | undefined {
    return concept ? this.terms.classNamed(concept, type && TYPE_CLASSES[type]) : undefined;
  }

  #fittingKind({ areNames, type }: Omit<Kind, 'label'>, { kind: section }: Context): Iri | undefined {
    const kind = section && this.#roles.kinds.get(section);
    return kind && kind.areNames === areNames && kind.type === type
      ? this.#kindClass(section, kind)
      : undefined;
  }

  /** A kind never goes under a topic: a member of staff is no "About Us". */
  #kindClass(section: Section, kind: Kind): Iri {
    const known = this.#kindClasses.get(section);
    if (known) return known;
    const { label, areNames, type } = kind;
    const context = this.#contexts.get(section.parent!) ?? {};
    const common = areNames ? type && TYPE_CLASSES[type] : schemaClassOf(label);
    const ownClass = this.terms.classNamed(
      label,
      common,
      areNames ? label : this.#keyOf(label, section, context),
    );
    this.#kindClasses.set(section, ownClass);
    if (ownClass.startsWith(PREFIXES.schema, 1)) return ownClass;
    if (section.page) this.#say(section, [ownClass, rdfs('isDefinedBy'), iri(section.page.url)]);
    return this.#under(section, ownClass, this.#fittingKind(kind, context));
  }

  /** A kind gets one only when a topic stands under it, since "Cost of Living" is no country. */
  #topicClass(section: Section): Iri;
  #topicClass(section: Section | undefined): Iri | undefined;
  #topicClass(section: Section | undefined): Iri | undefined {
    const known = section && this.#topicClasses.get(section);
    if (!section || known) return known;
    const context = this.#contexts.get(section.parent!) ?? {};
    const kind = this.#roles.kinds.get(section);
    const label = kind?.label === section.label ? `${section.label} (section)` : section.label;
    const ownClass = this.terms.mint('class', label, this.#keyOf(label, section, context));
    this.#topicClasses.set(section, ownClass);
    if (section.page) this.#say(section, [ownClass, rdfs('isDefinedBy'), iri(section.page.url)]);
    return this.#under(section, ownClass, this.#topicClass(context.topic));
  }

  /** The "Introduction" of one chapter is not that of another. */
  #keyOf(label: string, section: Section, { topic }: Context): string {
    const isAmbiguous = this.#uses.get(useOf(section.label))!.size > 1;
    const isTypeWord = this.#uses.get(useOf(label))?.has(undefined) && label !== singularOf(label);
    return isAmbiguous && !isTypeWord ? `${topic?.label ?? 'home'}--${label}` : label;
  }

  #say({ holder }: Section, ...triples: Triple[]): void {
    for (const triple of triples) this.facts.push([holder.url, triple]);
  }

  #under(section: Section, narrower: Iri, broader: Iri | undefined): Iri {
    if (broader && broader !== narrower) this.#say(section, [narrower, rdfs('subClassOf'), broader]);
    return narrower;
  }

  /** Someone listed under both "Faculty" and "Board" has one parent, but both types. */
  #typeGuests(kind: Section): void {
    for (const guest of kind.guests) {
      const members = this.#roles.individuals.get(guest);
      const individual = this.individuals.get(guest.page!);
      const type = members && individual && this.#fittingKind(members, { kind });
      if (type) this.#say(kind, [individual, TYPE, type]);
    }
  }
}

/** Two people of one name are two, and so are like pages. Any other name means one thing all over a site. */
function namesakeKeysOf({ individuals }: Roles): Map<Section, string> {
  const lists = [...new Set(individuals.values())]
    .filter(({ areNames, type }) => !areNames || type === 'person')
    .map(({ sections, type }) =>
      sections.flatMap((section) =>
        section.page ? { section, name: plainName(section.label, type), path: section.page.key } : [],
      ),
    );
  return new Map(Array.from(namesakesIn(lists), ([{ section }, key]) => [section, key]));
}

function namesTopic(label: string): boolean {
  const isPhrase = /^\p{L}[^|｜:]*$/u.test(label) && label.split(' ').length <= MOST_TOPIC_WORDS;
  return isPhrase && likenessToPerson(label) !== 'likely';
}

function useOf(label: string): string {
  return singularOf(label).toLowerCase();
}
