/**
 * What the `things` extractor understood of a provider's sites, and the owner's changes to that.
 * Each change is one lesson of the extractor, so two of them never overwrite each other, and each is undone alone.
 */

import { z } from 'zod';
import type { GroupView, ThingsChange, ThingsView } from '../../api/things.js';
import { KindChoice, PropertyChoice } from '../../api/things.js';
import { validate } from '../../api/validate.js';
import { kindOf } from '../../extract/things/kinds.js';
import type { Understanding, UnderstoodGroup } from '../../extract/things/understanding.js';
import { OVERRIDE } from '../../extract/things/understanding.js';
import type { Ontologies } from '../../knowledge/ontologies.js';
import { Problem } from '../../problems/problem.js';
import type { Database } from '../../store/database.js';
import type { Documents } from '../../store/documents.js';
import { requireProvider } from '../../store/providers.js';
import { viewsOf } from '../../store/site-views.js';
import type { Refresher } from '../refresh.js';
import { fieldNamed, groupNamed, kindNamed, kindsAmong, propertyNamed } from './names.js';

interface Parts {
  readonly database: Database;
  readonly documents: Documents;
  readonly ontologies: Ontologies;
  readonly crawler: Refresher;
}

type Change = Omit<ThingsChange, 'isInForce'>;

const EXTRACTOR = 'things';
const KIND = `lessons/${EXTRACTOR}` as const;
/** The lessons go along with every page to its worker. */
const MAX_CHANGES = 1000;
/** The field with this property names the things, and is then not among their fields. */
const NAME = 'name';

/** `where` lets the owner recognize a change whose group has gone. */
const Lesson = OVERRIDE.extend({ where: z.string() });

export class Things {
  constructor(private readonly parts: Parts) {}

  async list(providerId: string): Promise<ThingsView> {
    const { database, documents } = this.parts;
    await requireProvider(database, providerId);
    const sites = await viewsOf<Understanding>(database, providerId, EXTRACTOR);
    const groups = sites
      .flatMap(({ origin, view }) => view.groups.map((group) => ({ origin, group })))
      .sort((one, other) => other.group.count - one.group.count)
      .map(({ origin, group }): GroupView => {
        const { id, where, heading, of, kind, size, count } = group;
        const fields = group.fields.map((field) => ({ ...field, examples: [...field.examples] }));
        const shown = { summary: summaryOf(group), examples: [...group.examples], fields };
        return { id, site: origin, where, heading, of, kind, size, count, ...shown };
      });
    const changes = (await documents.list(KIND, providerId)).map(({ text }) => changeIn(text));
    return {
      groups,
      kinds: kindsAmong(groups),
      changes: changes.map((change) => ({ ...change, isInForce: isInForce(change, groups) })),
    };
  }

  /** A group is named by its id, or by its `where` if no other group shares that. */
  async setKind(providerId: string, group: string, input: KindChoice): Promise<ThingsView> {
    const choice = validate(KindChoice, input, 'The request');
    const { groups, changes } = await this.list(providerId);
    const { id, where } = groupNamed(group, groups);
    await this.#save(providerId, { group: id, where, to: kindNamed(choice, groups) }, changes);
    return this.#putInForce(providerId);
  }

  /** A field is named by its id, its label or its present property. */
  async setProperty(
    providerId: string,
    group: string,
    field: string,
    input: PropertyChoice,
  ): Promise<ThingsView> {
    const { property } = validate(PropertyChoice, input, 'The request');
    const { groups, changes } = await this.list(providerId);
    const found = groupNamed(group, groups);
    const { id } = fieldNamed(field, found);
    const to = propertyNamed(property, await this.parts.ontologies.outlines());
    if (found.kind === null) {
      throw new Problem('conflict', `Nothing is read from the group ${found.id}. Give it a kind first.`);
    }
    if (to === NAME && found.of === 'pages') {
      throw new Problem('invalid', 'A page is named by its title. Use "alternateName", or write a wrapper.');
    }
    await this.#save(providerId, { group: found.id, where: found.where, field: id, to }, changes);
    const earlierName = changes.find((change) => change.group === found.id && isNaming(change));
    if (to === NAME && earlierName) await this.#remove(providerId, earlierName);
    return this.#putInForce(providerId);
  }

  /** Leaves a group's kind, or one field's property, to the extractor again. Ids work even if the group has gone. */
  async undo(providerId: string, group: string, field?: string): Promise<ThingsView> {
    const { groups, changes } = await this.list(providerId);
    const groupId = changes.some((change) => change.group === group) ? group : groupNamed(group, groups).id;
    const made = changes.filter((change) => change.group === groupId);
    const fields = groups.find(({ id }) => id === groupId)?.fields ?? [];
    const fieldId =
      field === undefined || made.some((change) => change.field === field)
        ? field
        : fieldNamed(field, { fields }).id;
    const change = made.find((each) => each.field === fieldId);
    if (!change) {
      const subject = (id?: string): string => (id === undefined ? 'the kind' : `the field ${id}`);
      const others = made.map((each) => subject(each.field)).join(', ') || 'nothing';
      const cause = `There is no change to ${subject(fieldId)} of the group ${groupId}.`;
      throw new Problem('not-found', `${cause} What was changed there: ${others}.`);
    }
    await this.#remove(providerId, change);
    return this.#putInForce(providerId);
  }

  async #save(providerId: string, change: Change, earlier: readonly Change[]): Promise<void> {
    const name = nameOf(change);
    if (earlier.filter((each) => nameOf(each) !== name).length >= MAX_CHANGES) {
      throw new Problem('over-limit', `A provider may make ${MAX_CHANGES} such changes. Undo one first.`);
    }
    const { group, where, field, to } = change;
    const lesson = { group, where, ...(field === undefined ? { kind: to } : { fields: { [field]: to } }) };
    const text = JSON.stringify(validate(Lesson, lesson, 'The change'));
    await this.parts.documents.put(KIND, { name, mediaType: 'application/json', text }, providerId);
  }

  async #remove(providerId: string, change: Change): Promise<void> {
    await this.parts.documents.delete(KIND, nameOf(change), providerId);
  }

  async #putInForce(providerId: string): Promise<ThingsView> {
    const crawlId = await this.parts.crawler.refresh(providerId);
    return { ...(await this.list(providerId)), crawlId };
  }
}

function nameOf({ group, field }: Change): string {
  return field === undefined ? group : `${group}/${field}`;
}

function changeIn(text: string): Change {
  const { group, where, kind = null, fields = {} } = Lesson.parse(JSON.parse(text));
  const [field, to = kind] = Object.entries(fields)[0] ?? [];
  return { group, where, field, to };
}

function isNaming({ field, to }: Change): boolean {
  return field !== undefined && to === NAME;
}

function isInForce(change: Change, groups: readonly GroupView[]): boolean {
  const group = groups.find(({ id }) => id === change.group);
  if (!group) return false;
  return change.field === undefined || isNaming(change) || group.fields.some(({ id }) => id === change.field);
}

const PROPERTIES_TOLD = 4;

/** One and several, where "a" and "-s" will not do. */
const IRREGULAR: Readonly<Record<string, readonly [string, string]>> = {
  person: ['a person', 'people'],
  organization: ['an organization', 'organizations'],
  event: ['an event', 'events'],
  dataset: ['a data set', 'data sets'],
  software: ['software', 'software'],
};

/** A group in one line: "482 pages are publications; author on 479". */
function summaryOf({ of, kind, size, count, counts }: UnderstoodGroup): string {
  const members = (number: number): string =>
    number === 1 ? `1 ${of === 'pages' ? 'page' : 'entry'} is` : `${number} ${of} are`;
  if (kind === null) return `${members(size)} read as nothing`;
  if (count === 0) return `none of ${size} ${of} could be read as ${inWords(kind, 1)}`;
  const properties = Object.entries(counts)
    .sort(([one, many], [other, more]) => more - many || (one < other ? -1 : 1))
    .slice(0, PROPERTIES_TOLD)
    .map(([property, holders]) => `${property} on ${holders}`);
  return [`${members(count)} ${inWords(kind, count)}`, properties.join(', ')].filter(Boolean).join('; ');
}

function inWords(kind: string, count: number): string {
  if (!kindOf(kind)) return `of the kind "${kind}"`;
  const [one, several] = IRREGULAR[kind] ?? [`a ${kind}`, `${kind}s`];
  return count === 1 ? one : several;
}
