/**
 * The skeleton ontology: a site's labels as classes under their parents, and as individuals where they
 * name things. A page's type comes from the path of links that leads to it, such as People > Faculty > a name.
 */

import { isHeadline, plainName, titleCased, TYPE_CLASSES } from '../../language/labels.js';
import { singularOf } from '../../language/lemmas.js';
import type { SiteTerms } from '../../rdf/site-terms.js';
import type { Iri, Triple } from '../../rdf/term.js';
import { iri } from '../../rdf/term.js';
import { rdf, rdfs, schema } from '../../rdf/vocabulary.js';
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
  /** The nearest section that is no individual. */
  readonly topic?: Section;
  /** The nearest section that is a kind, with no individual in between. */
  readonly kind?: Section;
  /** The nearest individual. */
  readonly subject?: Iri;
}

const TYPE = rdf('type');
const MAIN_ENTITY_OF = schema('mainEntityOfPage');

export class Skeleton {
  readonly triples: Triple[] = [];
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
    private readonly terms: SiteTerms,
  ) {
    const all = sectionsOf(hierarchy);
    this.#roles = rolesOf(all);
    this.#namesakeKeys = namesakeKeysOf(this.#roles);
    const sections = all.slice(1);
    this.#noteUses(sections);
    for (const section of sections) this.#place(section, this.#contexts.get(section.parent!) ?? {});
    for (const kind of this.#kindClasses.keys()) this.#typeGuests(kind);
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
    if (members) {
      this.#contexts.set(section, {
        topic: context.topic,
        subject: this.#individual(section, members, context),
      });
      return;
    }
    this.#contexts.set(section, { ...context, topic: section, kind: kind ? section : context.kind });
    // Any other label becomes a class only with what stands under it.
    const namesSubject = section.page && !isHeadline(section.label) && !isCourtesy(section.label);
    if (!namesSubject && !kind && !section.children.some((child) => child.page)) return;
    const ownClass = kind ? this.#kindClass(section, kind, context) : this.#topicClass(section);
    if (!section.page) return;
    const page = iri(section.page.url);
    this.triples.push([ownClass, rdfs('isDefinedBy'), page]);
    if (!context.subject) return;
    // "Cost of Living" under Korea is one of several such pages: the one about Korea.
    this.triples.push([page, schema('about'), context.subject]);
    if (!kind) this.triples.push([page, TYPE, ownClass]);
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
    for (const type of classes) if (type) this.triples.push([individual, TYPE, type]);
    if (page) {
      this.triples.push([individual, MAIN_ENTITY_OF, iri(page.url)]);
      this.individuals.set(page, individual);
    }
    return individual;
  }

  /** WordNet's concept under the entity type, or whichever of them there is. */
  #nameClass({ type, concept }: Pick<Members, 'type' | 'concept'>): Iri | undefined {
    const broad = type && this.terms.mint('class', TYPE_CLASSES[type]);
    return concept ? this.#under(this.terms.mint('class', concept), broad) : broad;
  }

  #fittingKind({ areNames, type }: Omit<Kind, 'label'>, { kind: section }: Context): Iri | undefined {
    const kind = section && this.#roles.kinds.get(section);
    return kind && kind.areNames === areNames && kind.type === type
      ? this.#kindClasses.get(section)
      : undefined;
  }

  /** A kind of name goes under its type, and never under a topic: a member of staff is no "About Us". */
  #kindClass(section: Section, kind: Kind, context: Context): Iri {
    const key = kind.areNames ? kind.label : this.#keyOf(kind.label, section, context);
    const ownClass = this.terms.mint('class', titleCased(kind.label), key);
    const isType = kind.type !== undefined && ownClass === this.#nameClass(kind);
    const parent =
      this.#fittingKind(kind, context) ??
      (kind.areNames ? this.#nameClass(kind) : this.#topicClass(context.topic));
    this.#kindClasses.set(section, ownClass);
    return isType ? ownClass : this.#under(ownClass, parent);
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
    if (kind && section.page) this.triples.push([ownClass, rdfs('isDefinedBy'), iri(section.page.url)]);
    return this.#under(ownClass, this.#topicClass(context.topic));
  }

  /** The "Introduction" of one chapter is not that of another. */
  #keyOf(label: string, section: Section, { topic }: Context): string {
    const isAmbiguous = this.#uses.get(useOf(section.label))!.size > 1;
    const isTypeWord = this.#uses.get(useOf(label))?.has(undefined) && label !== singularOf(label);
    return isAmbiguous && !isTypeWord ? `${topic?.label ?? 'home'}--${label}` : label;
  }

  #under(narrower: Iri, broader: Iri | undefined): Iri {
    if (broader && broader !== narrower) this.triples.push([narrower, rdfs('subClassOf'), broader]);
    return narrower;
  }

  /** Someone listed under both "Faculty" and "Board" has one parent, but both types. */
  #typeGuests(kind: Section): void {
    for (const guest of kind.guests) {
      const members = this.#roles.individuals.get(guest);
      const type = members && this.#fittingKind(members, { kind });
      if (type) this.triples.push([this.individuals.get(guest.page!)!, TYPE, type]);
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

function useOf(label: string): string {
  return singularOf(label).toLowerCase();
}
