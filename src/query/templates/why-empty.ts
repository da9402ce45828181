/** Says why a template has no answer: by the value to blame if there is one, and else by its query's patterns. */

import type { Emptiness } from '../../api/sparql.js';
import { inPlainWords } from '../../rdf/plain-words.js';
import { readIri } from '../../rdf/read-iri.js';
import { didYouMean, eitherOf, nearestTo, quoted } from '../near-names.js';
import { labelsOf } from '../search/labels.js';
import { wordsOf } from '../search/words.js';
import type { QueryOptions, Sparql } from '../sparql.js';
import { generateQuery } from '../syntax.js';
import type { Slot } from './slots.js';
import { suggestValues } from './suggestions.js';
import type { Template } from './template.js';
import { probePast } from './tree.js';
import type { TemplateValues } from './values.js';
import { OnlyText, valuesFor } from './values.js';

/** A slip spoils one end of a word at most, so values that share either end are compared with it. */
const END_LENGTH = 3;
const MAX_COMPARED = 200;
const MAX_QUOTED_VALUES = 5;

export async function whyNoAnswer(
  sparql: Sparql,
  template: Template,
  values: TemplateValues,
  options?: QueryOptions,
): Promise<Emptiness> {
  const found = await sparql.whyEmpty(generateQuery(template.fill(values)), options);
  if (found.cause === 'layers' || found.cause === 'unused') return found;

  const given = template.parameters.filter((parameter) => valuesFor(values, parameter).length > 0);
  const describe = async (slot: Slot): Promise<string> =>
    `${inPlainWords(slot.name).toLowerCase()} ${eitherOf(await namesOf(sparql, values, slot, options))}`;
  const slots = given.map(({ name }) => template.slots.find((slot) => slot.name === name)!);

  for (const slot of slots.filter((_slot, place) => !given[place]!.required)) {
    const without = probePast(template.fill({ ...values, [slot.name]: undefined }), 0);
    if ((await sparql.select(without, options)).rows.length === 0) continue;
    const near = await nearValues(sparql, template, values, slot, options);
    const reason = `None is left after ${await describe(slot)}.${didYouMean(near.map(quoted))}`;
    return { ...found, cause: 'value', reason, parameter: slot.name, near };
  }
  for (const slot of slots) {
    const near = await nearValues(sparql, template, values, slot, options);
    if (near.length === 0) continue;
    const reason = `Nothing has the ${await describe(slot)}.${didYouMean(near.map(quoted))}`;
    return { ...found, cause: 'value', reason, parameter: slot.name, near };
  }
  if (found.cause === 'value') return found;
  if (slots.length === 0) {
    return found.reason ? found : { cause: 'condition', reason: 'The query keeps no row.' };
  }
  const asked = await Promise.all(slots.map(describe));
  return { ...found, cause: 'condition', reason: `There is no answer for ${asked.join(' with ')}.` };
}

/** A parameter's first values, with things by their names. */
async function namesOf(
  sparql: Sparql,
  values: TemplateValues,
  slot: Slot,
  options?: QueryOptions,
): Promise<string[]> {
  const given = valuesFor(values, slot);
  const things = given
    .slice(0, MAX_QUOTED_VALUES)
    .map((value) => (slot.type === 'iri' && !(value instanceof OnlyText) ? readIri(value) : undefined));
  const labels = await labelsOf(
    sparql,
    things.filter((thing) => thing !== undefined),
    options,
  );
  const names = things.map((thing, place) => quoted(labels.get(thing!) ?? String(given[place])));
  return given.length > names.length ? [...names, `${given.length - names.length} more`] : names;
}

/** Texts that the data has in a parameter's place, if the one that was given is not among them. */
async function nearValues(
  sparql: Sparql,
  { tree }: Template,
  values: TemplateValues,
  slot: Slot,
  options?: QueryOptions,
): Promise<string[]> {
  const text = String(valuesFor(values, slot)[0]);
  const words = wordsOf(text);
  if (slot.type !== 'string' || words.length === 0) return [];
  const found = new Set<string>();
  for (const containing of [text, words[0]!.slice(0, END_LENGTH), words.at(-1)!.slice(-END_LENGTH)]) {
    const offered = await suggestValues(sparql, tree, slot, { ...options, containing, limit: MAX_COMPARED });
    for (const { value } of offered) found.add(value);
  }
  return found.has(text) ? [] : nearestTo(text, [...found], (value) => value);
}
