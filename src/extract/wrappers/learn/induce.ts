/** Learns a whole wrapper: from a teacher's examples, or as a draft from the pages alone. */

import type { Diagnostic } from '../../../problems/diagnostic.js';
import { Problem } from '../../../problems/problem.js';
import type { Triple } from '../../../rdf/term.js';
import type { Page } from '../../page.js';
import type { Field, Fields, Wrapper } from '../definition/wrapper.js';
import { fromParts, isRecordField, mapFields } from '../definition/wrapper.js';
import type { Item } from '../read/item.js';
import { valuesOf } from '../read/item.js';
import { findIn, readItem } from '../read/read-page.js';
import { Scope } from '../read/scope.js';
import { hasWords, keyOf } from '../read/text.js';
import { findFields } from './columns.js';
import { exampleFrom } from './embedded.js';
import type { Example, ExampleFields } from './example.js';
import { isValue, respelled } from './example.js';
import { withTypes } from './field-types.js';
import { learnFields, MAX_UNLABELLED } from './fields.js';
import { ofSameKind, showsFieldsAlike } from './kind.js';
import { pageTestFor } from './page-test.js';
import { spellingOf } from './spelling.js';
import { spaced } from './statistics.js';
import { groupByTemplate } from './template.js';

export type Heading = Pick<Wrapper, 'name' | 'class' | 'locale' | 'key'>;

export interface Induced {
  readonly wrapper: Wrapper;
  readonly diagnostics: readonly Diagnostic[];
}

/** A page with the data that it embeds, if any. */
export interface MarkedPage {
  readonly page: Page;
  readonly embedded: readonly Triple[];
}

const MAX_EMBEDDED_EXAMPLES = 6;

/** `others` are the site's unlabelled pages, of any template. */
export function induceWrapper(heading: Heading, given: readonly Example[], others: readonly Page[]): Induced {
  const diagnostics: Diagnostic[] = [];
  const examples = given.map(({ scope, fields }) => ({
    scope,
    fields: respelled(fields, ({ text, clicked }, name) => {
      const spelling = clicked && hasWords(text) ? text : spellingOf(text, scope);
      const message = hasWords(text)
        ? `${scope.page.url} does not show "${text}", the example for ${name}. Copy the value from the page.`
        : `The example "${text}" for ${name} has no letter or digit to find it by. Write its rule by hand.`;
      if (spelling === undefined) {
        diagnostics.push({ severity: 'warning', code: 'example-not-found', message });
      }
      return spelling;
    }),
  }));
  const labelled = examples.map(({ scope }) => scope);
  const unlabelled = others
    .filter((page) => !labelled.some((scope) => scope.page.url === page.url))
    .map((page) => new Scope(page, heading.locale));
  const { fields, kin } = learnAmongKin(examples, unlabelled);
  if (Object.keys(fields).length === 0) {
    throw new Problem(
      'invalid',
      `No field could be learned. ${diagnostics[0]?.message ?? 'Give each field a value that the page shows.'}`,
    );
  }
  for (const { scope, fields: wanted } of examples) {
    for (const name of missedFields(wanted, [readItem(fields, scope)])) {
      const message = `No rule gives all the examples for ${name} on ${scope.page.url}. Check them, or write its rule by hand.`;
      diagnostics.push({ severity: 'warning', code: 'example-not-learned', message });
    }
  }
  return {
    wrapper: finish(heading, fields, labelled, kin, [...labelled, ...unlabelled]),
    diagnostics,
  };
}

/**
 * The first rules are judged on the pages that look like the examples, and show which pages are really of their
 * kind. Only those then have a say, so that no rule wins by finding something on pages that lack the other fields.
 */
function learnAmongKin(
  examples: readonly Example[],
  unlabelled: readonly Scope[],
): { fields: Fields; kin: Scope[] } {
  const labelled = examples.map(({ scope }) => scope);
  const lookalikes = groupByTemplate([...labelled, ...unlabelled])
    .filter((group) => labelled.some((scope) => group.includes(scope)))
    .flat();
  // With no other page to go by, a rule could rest on what only the example has, such as its id.
  const isAlone = lookalikes.length === labelled.length;
  const first = learnFields(examples, isAlone ? unlabelled : lookalikes);
  const relatives = unlabelled.filter(
    (other) => !lookalikes.includes(other) && labelled.some((scope) => showsFieldsAlike(first, scope, other)),
  );
  const pages = [...new Set([...labelled, ...lookalikes, ...relatives])];
  const kin = ofSameKind(first, labelled, pages);
  if (!isAlone && relatives.length === 0 && kin.length === pages.length) return { fields: first, kin };
  const fields = learnFields(examples, kin);
  return { fields, kin: ofSameKind(fields, labelled, pages) };
}

/** Drafts a wrapper for the template of the page `like`, or else for the commonest one. */
export function draftWrapper(heading: Heading, pages: readonly MarkedPage[], like?: string): Induced {
  const embedded = new Map(
    pages.map(({ page, embedded: triples }) => [new Scope(page, heading.locale), triples]),
  );
  const all = [...embedded.keys()];
  const kin =
    groupByTemplate(all).find((group) => !like || group.some(({ page }) => page.url === like)) ?? [];
  if (kin.length < 2) {
    throw new Problem(
      'invalid',
      'A draft needs at least two pages of one template. Give more pages, or an example.',
    );
  }

  const marked = spaced(
    kin.filter((scope) => embedded.get(scope)?.length),
    MAX_EMBEDDED_EXAMPLES,
  );
  const found = marked.flatMap((scope) => exampleFrom(embedded.get(scope) ?? [], scope) ?? []);
  const examples = found.filter((example) => example.class === found[0]?.class);
  const taught = mapFields(learnFields(examples, kin), (field, name): Field =>
    isRecordField(field)
      ? { class: examples.flatMap(({ classes }) => classes.get(name) ?? [])[0], ...field }
      : field,
  );
  const fields = findFields(spaced(kin, MAX_UNLABELLED), taught);
  if (Object.keys(fields).length === 0) {
    throw new Problem('invalid', 'Nothing varies between these pages. Give others, or an example.');
  }
  // The provider will delete most of a draft's fields, so their number cannot be asked of a page.
  const wrapper = finish({ ...heading, class: heading.class ?? examples[0]?.class }, fields, [], kin, all);
  const minFields = Math.min(wrapper.pages?.minFields ?? 1, 2);
  return { wrapper: { ...wrapper, pages: { ...wrapper.pages, minFields } }, diagnostics: [] };
}

function finish(
  heading: Heading,
  fields: Fields,
  examples: readonly Scope[],
  kin: readonly Scope[],
  all: readonly Scope[],
): Wrapper {
  const finds = spaced(kin, MAX_UNLABELLED).map((scope) => ({ scope, find: findIn(scope, fields) }));
  const pages = pageTestFor(fields, examples, kin, all);
  const { name, ...rest } = heading;
  return fromParts({ name, pages, ...rest }, withTypes(fields, finds));
}

function missedFields(wanted: ExampleFields, items: readonly Item[]): string[] {
  const names = [...wanted].flatMap(([name, given]) => {
    const found = items.flatMap((item) => valuesOf(item, name));
    const keys = new Set(found.filter((value) => typeof value === 'string').map(keyOf));
    const records = found.filter((value) => typeof value !== 'string');
    return given.flatMap((value) => {
      if (!isValue(value)) return missedFields(value, records);
      return keys.has(keyOf(value.text)) ? [] : [name];
    });
  });
  return [...new Set(names)];
}
