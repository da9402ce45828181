/** Judges every group of a site, pages before lists, and makes a plan for reading each. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { areTurned } from '../../language/people/index.js';
import { shareOf } from '../grids/grid.js';
import { addCues, NEAR } from './cues.js';
import { cuesFromLists, evidenceOfList, evidenceOfPages, nameRankOf } from './evidence.js';
import { peopleIn } from './field-values.js';
import type { Field, KindAt } from './fields.js';
import { triedOf } from './fields.js';
import type { Group, KnownPage, Survey } from './groups.js';
import { listOf } from './groups.js';
import type { Finding } from './judge.js';
import { judge } from './judge.js';
import { formOf, kindOf } from './kinds.js';
import { nameFrom, ownClassOf } from './naming.js';
import { propertiesOf } from './properties.js';
import { MOST } from './shares.js';
import type { Override, UnderstoodField, UnderstoodGroup } from './understanding.js';
import { examplesOf, idOf } from './understanding.js';
import { plainOf } from './words.js';

export interface Plan {
  readonly group: UnderstoodGroup;
  readonly score: number;
  readonly nameKey: string;
  /** Only its links show the kind, so an entry without one is nothing. */
  readonly needsLink: boolean;
  /** For pages, which of the outline's `names` is the thing's. */
  readonly nameRank: number;
  /** The key of each of the group's fields. */
  readonly keys: ReadonlyMap<UnderstoodField, string>;
  /** The properties that nearly all of its things have. */
  readonly given: ReadonlySet<string>;
  /** The keys of the fields whose people have their family names first. */
  readonly turned: ReadonlySet<string>;
}

export interface PageThing {
  readonly page: KnownPage;
  readonly kind: string;
  readonly name: string;
}

/** The page of such a thing may be little more than a list of others. */
const WITH_LISTS: ReadonlySet<string> = new Set(['person', 'organization', 'place', 'event']);
const NEARLY_ALL = 0.8;
/** Of the groups with no kind, only large ones with several fields are worth the owner's look. */
const FEWEST_SHOWN = 5;
const FEWEST_SHOWN_FIELDS = 3;

export class Plans {
  readonly byGroup = new Map<string, Plan>();
  /** The lists that have a group with a kind. */
  readonly lists = new Set<string>();
  readonly #things = new Map<KnownPage, PageThing>();
  readonly #thingsByName = new Map<string, PageThing[]>();

  constructor(
    private readonly survey: Survey,
    private readonly overrides: ReadonlyMap<string, Override>,
  ) {
    const groups = [...survey.groups.values()];
    this.#planPages(groups.filter(({ pages }) => pages === undefined));
    this.planLists(groups.filter(({ pages }) => pages !== undefined));
  }

  /** Also for groups that the survey did not have at first. Those of one list must come together. */
  planLists(groups: readonly Group[]): void {
    for (const group of groups) this.#planList(group);
    // On a page of papers, a list that is laid out like the others holds papers, whatever its own heading says.
    const kindOfGroup = ({ key }: Group): string | null | undefined => this.byGroup.get(key)?.group.kind;
    const known = new Set(groups.map((group) => `${group.layout} ${kindOfGroup(group)}`));
    for (const group of groups) {
      const kind = group.sample[0]!.setting!.kinds.find((each) => known.has(`${group.layout} ${each}`));
      if (kind && !kindOfGroup(group)) this.#planList(group, kind);
    }
  }

  #planList(group: Group, expected?: string): void {
    const { survey } = this;
    const kinds =
      this.#things.size === 0 ? [] : group.sample.map(({ url }) => this.thingOn(survey.pageWith(url))?.kind);
    const pageKind = shareOf(kinds, Boolean) >= MOST ? kinds.find(Boolean) : undefined;
    const evidence = evidenceOfList(group, survey, pageKind);
    if (expected && evidence.cues.has(expected)) addCues(evidence.cues, [expected], NEAR);
    const finding = judge(evidence, this.#kindAt);
    if (finding) this.#plan(group, finding, this.#kindFor(group, finding), 0);
  }

  thingOn(page: KnownPage | undefined): PageThing | undefined {
    return page && this.#things.get(page);
  }

  /** The things of that name that have pages. */
  thingsNamed(name: string): readonly PageThing[] {
    return this.#thingsByName.get(plainOf(name)) ?? [];
  }

  readonly #kindAt: KindAt = ({ text, href }, source) => {
    if (this.#things.size === 0) return undefined;
    return (this.thingOn(this.survey.pageAt(href, source)) ?? this.thingsNamed(text)[0])?.kind;
  };

  /** A field that links to things is known by their kind, so all kinds are settled before any field. */
  #planPages(groups: readonly Group[]): void {
    const cues = cuesFromLists(this.survey);
    const judged = new Map<
      string,
      { group: Group; finding: Finding; kind: string | null; nameRank: number }
    >();
    for (const group of groups) {
      const nameRank = nameRankOf(group);
      if (nameRank === undefined) continue;
      const finding = judge(evidenceOfPages(group, nameRank, this.survey, cues.get(group.key)), this.#kindAt);
      if (finding) judged.set(group.key, { group, finding, kind: this.#kindFor(group, finding), nameRank });
    }
    for (const page of this.survey.pages.values()) {
      const { kind, nameRank = 0 } = judged.get(page.group) ?? {};
      if (!kind || (page.isListing && !WITH_LISTS.has(kind))) continue;
      const name = nameFrom(page.names[nameRank] ?? '', kind);
      const above = this.thingOn(
        this.survey.pageWith(new URL(page.url.endsWith('/') ? '..' : '.', page.url).href),
      );
      // A thing's further pages repeat its name.
      if (name === undefined || above?.name === name) continue;
      const thing = { page, kind, name };
      this.#things.set(page, thing);
      getOrInsert(this.#thingsByName, plainOf(name), () => []).push(thing);
    }
    for (const { group, finding, kind, nameRank } of judged.values()) {
      this.#plan(group, finding, kind, nameRank);
    }
  }

  #kindFor(group: Group, finding: Finding): string | null {
    const chosen = this.overrides.get(groupIdOf(group))?.kind;
    if (chosen !== undefined) return chosen;
    return this.#kindLinkedBy(finding) ?? finding.kind ?? ownClassOf(finding, group) ?? null;
  }

  /** Entries whose names lead to the pages of things are those things. */
  #kindLinkedBy({ name }: Finding): string | undefined {
    const kinds = triedOf(name).map(
      ({ href, source }) => this.thingOn(this.survey.pageAt(href, source))?.kind,
    );
    const kind = kinds.find(Boolean);
    return kind && shareOf(kinds, (each) => each === kind) >= MOST ? kind : undefined;
  }

  #plan(group: Group, found: Finding, kind: string | null, nameRank: number): void {
    const id = groupIdOf(group);
    const override = this.overrides.get(id);
    const isSlight = group.size < FEWEST_SHOWN || found.fields.length < FEWEST_SHOWN_FIELDS;
    if (kind === null && !override && isSlight) return;
    if (kind !== null && group.pages !== undefined) {
      this.lists.add(listOf(group.pages, group.sample[0]!.item!.path));
    }
    const chosenName = override && found.fields.find(({ key }) => override.fields?.[idOf(key)] === 'name');
    const name = chosenName ?? found.name;
    const properties = [...propertiesOf({ ...found, name }, kind, override, this.#kindAt)];
    const given = properties.flatMap(([{ property }, { coverage }]) =>
      property && coverage >= NEARLY_ALL ? property : [],
    );
    const ofPeople = properties.flatMap(([{ property }, field]) =>
      formOf(property ?? '') === 'people' ? field : [],
    );
    if (kind === 'person') ofPeople.push(name);
    this.byGroup.set(group.key, {
      group: {
        id,
        of: group.pages === undefined ? 'pages' : 'entries',
        where: whereOf(group),
        heading: group.sample[0]!.setting?.heading || undefined,
        kind,
        size: group.size,
        count: 0,
        counts: {},
        examples: examplesOf(name.cells),
        fields: properties.map(([shown]) => shown),
      },
      score: override?.kind ? Infinity : found.score,
      nameKey: name.key,
      needsLink: !override?.kind && kindOf(kind ?? '') !== undefined && found.kind !== kind,
      nameRank,
      keys: new Map(properties.map(([shown, { key }]) => [shown, key])),
      given: new Set(given),
      turned: new Set(ofPeople.filter(hasTurnedNames).map(({ key }) => key)),
    });
  }
}

function hasTurnedNames({ cells }: Field): boolean {
  return areTurned(cells.flatMap(peopleIn).map(({ text }) => text));
}

/** One provider may have several sites of one template. */
function groupIdOf({ sample, key }: Group): string {
  return idOf(`${new URL(sample[0]!.url).host} ${key}`);
}

function whereOf({ sample, folders }: Group): string {
  const { url } = sample[0]!;
  if (sample.every((member) => member.url === url)) return new URL(url).pathname;
  return `/${[...folders, '*'].join('/').replaceAll('#', '*')}`;
}
