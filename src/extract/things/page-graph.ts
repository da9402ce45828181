/** Writes the things of one page in schema.org's terms. */

import type { Iri, Triple } from '../../rdf/term.js';
import { iri, literal } from '../../rdf/term.js';
import { rdf } from '../../rdf/vocabulary.js';
import { doiIn, doiIriOf } from '../doi.js';
import { resolve } from './addresses.js';
import { DAY_LENGTH, YEAR_LENGTH } from './calendar.js';
import type { PlacedCell } from './entries.js';
import { kinOf } from './entries.js';
import type { Subject } from './field-facts.js';
import { FieldFacts, MANY_VALUED } from './field-facts.js';
import type { Source, Survey } from './groups.js';
import { formOf } from './kinds.js';
import { AGENTS, keyOf, Mentions } from './mentions.js';
import type { Found } from './page-things.js';
import type { PageThing, Plans } from './plans.js';
import { roleUnder } from './posts.js';
import type { Original } from './translations.js';
import { hasWord, meaningsOf } from './words.js';

const SOURCE_CODE_PROPERTIES = ['programmingLanguage', 'codeRepository'];

export class PageGraph {
  readonly #graph: Mentions;
  readonly #facts: FieldFacts;
  /** The lines of headings such as "Director", which speak only of the first person under them. */
  readonly #filled = new Set<number>();

  constructor(
    private readonly source: Source,
    private readonly survey: Survey,
    private readonly plans: Plans,
  ) {
    this.#graph = new Mentions(source, survey, plans);
    this.#facts = new FieldFacts(source, survey, this.#graph);
  }

  get triples(): Triple[] {
    return [...this.#graph.triples, ...this.#graph.terms.declarations];
  }

  add(found: Found, original: Original | undefined): void {
    const { plan, own, item, href } = found;
    const subject = { term: own ? this.#graph.pageThing(own) : this.#listedThing(found), found };
    plan.group.count++;
    const link = own ? undefined : resolve(href, this.source.outline.base ?? this.source.url);
    const doi = doiIn('', link);
    if (link) {
      this.#graph.say(
        subject.term,
        link.includes('doi.org/') ? 'sameAs' : 'url',
        doi ? doiIriOf(doi) : iri(link),
      );
    }
    if (!own && item?.anchor) {
      this.#graph.say(subject.term, 'mainEntityOfPage', iri(`${this.source.url}#${item.anchor}`));
    }
    if (original && original.name !== found.name) {
      this.#graph.say(subject.term, 'alternateName', literal(original.name));
    }
    if (original?.home) this.#graph.say(subject.term, 'mainEntityOfPage', iri(original.home));

    const read = new Map<string, string>();
    for (const [field, key] of plan.keys) {
      const { property } = field;
      const cells = found.fields.get(key);
      // A thing's own page says it best.
      if (!cells || property === null || (item && this.#isOnOwnPage(property, own))) continue;
      const isKin =
        MANY_VALUED.has(formOf(property)) && (read.get(property) === kinOf(key) || property === 'keywords');
      // "Head" and "Members" both name members.
      const addsPeople = formOf(property) === 'people' && field.label !== undefined && property !== 'author';
      // A second DOI is that of a preprint, an erratum or the data.
      if (read.has(property) && !isKin && !addsPeople) continue;
      const values = field.isOwn
        ? this.#facts.ownValues(subject, field, cells)
        : this.#facts.values({ ...subject, isTurned: plan.turned.has(key) }, property, cells);
      if (values.length === 0) continue;
      if (property === 'author' && !read.has(property)) this.#facts.authorList(subject.term, values);
      read.set(property, kinOf(key));
      field.count++;
    }
    if (plan.group.kind === 'person') {
      this.#sayRoleOfHeading(subject, read.has('jobTitle'));
      this.#sayMembership(subject, read.has('affiliation'));
    }
    const { counts } = plan.group;
    for (const property of read.keys()) {
      counts[property] = (Object.hasOwn(counts, property) ? counts[property]! : 0) + 1;
    }
    if (SOURCE_CODE_PROPERTIES.some((property) => read.has(property))) {
      this.#graph.triples.push([
        subject.term,
        rdf('type'),
        this.#graph.terms.common('class', 'SoftwareSourceCode'),
      ]);
    }
  }

  #isOnOwnPage(property: string, own: PageThing | undefined): boolean {
    return own !== undefined && this.plans.byGroup.get(own.page.group)!.given.has(property);
  }

  /** Those under "PhD students" are that, unless they are alumni. A seat on a committee comes beside any post. */
  #sayRoleOfHeading({ term, found: { item, setting, own } }: Subject, hasPost: boolean): void {
    const at = item?.heading;
    if (at === undefined || setting?.isFormer) return;
    const { text } = this.source.outline.lines[at]!;
    const needsPost = !hasPost && !this.#isOnOwnPage('jobTitle', own);
    const role = roleUnder(text, 'standing') ?? (needsPost ? roleUnder(text, 'role') : undefined);
    if (role === undefined || this.#filled.has(at)) return;
    if (meaningsOf(text).includes('leader')) this.#filled.add(at);
    this.#graph.say(term, 'jobTitle', literal(role));
  }

  /** The people under "Team" belong to the organisation whose site it is, and those under "Alumni" did. */
  #sayMembership({ term, found: { setting, own } }: Subject, hasAffiliation: boolean): void {
    const { organization } = this.survey;
    if (!setting || organization === undefined) return;
    if (!setting.isFormer && !hasWord('members', setting.heading)) return;
    const host = (): Iri => this.#graph.agent('organization', { text: organization }, '');
    if (setting.isFormer) return this.#graph.say(term, 'alumniOf', host());
    this.#graph.say(host(), 'member', term);
    // For those of whom the site names no other, it is their affiliation.
    if (!hasAffiliation && !this.#isOnOwnPage('affiliation', own)) this.#graph.say(term, 'memberOf', host());
  }

  /** Things without a page that share a name are told apart by their date or, failing that, their authors. */
  #listedThing(found: Found): Iri {
    const { name, plan, fields } = found;
    const kind = plan.group.kind!;
    if (AGENTS.has(kind)) return this.#graph.agent(kind, { text: name }, this.source.url);
    const [namesake, another] = this.plans.thingsNamed(name);
    if (namesake?.kind === kind && !another) return this.#graph.pageThing(namesake);
    const cellFor = (test: (property: string) => boolean): PlacedCell | undefined =>
      [...plan.keys].flatMap(([{ property }, key]) =>
        property && test(property) ? (fields.get(key) ?? []) : [],
      )[0];
    const dated = cellFor((property) => formOf(property) === 'date');
    const date =
      dated &&
      this.#facts.dateOf(dated, found)?.start.slice(0, kind === 'publication' ? YEAR_LENGTH : DAY_LENGTH);
    const maker = cellFor(
      (property) => property === 'hiringOrganization' || (kind === 'book' && property === 'author'),
    );
    return this.#graph.mention(
      kind,
      name,
      [keyOf(name, kind), kind === 'book' || kind === 'software' ? undefined : date, maker?.text]
        .filter(Boolean)
        .join(' '),
    );
  }
}
