/**
 * The conditions on a table's things. They are written like Turtle's predicates and objects:
 * `schema:keywords "bees", "moths"; ^schema:author <https://example.org/a>; schema:startDate year(2024)`.
 */

import { providerIri } from '../../knowledge/provenance.js';
import { Problem } from '../../problems/problem.js';
import { requireIri } from '../../rdf/read-iri.js';
import { shortForm } from '../../rdf/short-form.js';
import type { Iri, Literal } from '../../rdf/term.js';
import { languageText, literal } from '../../rdf/term.js';
import { prov, xsd } from '../../rdf/vocabulary.js';

export type Year = `year(${string})`;
export type Choice = Iri | Literal | Year;

export interface Condition {
  readonly property: Iri;
  /** The values link to the thing. */
  readonly isInverse: boolean;
  /** Any one will do. */
  readonly choices: readonly Choice[];
}

/** Stands for the providers whose pages say what kind a thing is of. */
export const SITE = prov('wasAttributedTo');

const MAX_CONDITIONS = 20;
const TOKEN = /"(?:[^"\\]|\\.)*"[^\s<;,]*(?:<[^>]*>)?|\^?<[^>]*>|[;,]|[^\s;,]+/g;
const TEXT = /^("(?:[^"\\]|\\.)*")(?:@([a-z]+(?:-[a-z\d]+)*)|\^\^(.+))?$/i;

export function parseConditions(written = ''): Condition[] {
  const groups: string[][] = [[]];
  for (const token of written.match(TOKEN) ?? []) {
    if (token === ';') groups.push([]);
    else if (token !== ',') groups.at(-1)!.push(token);
  }
  const conditions = groups.filter((tokens) => tokens.length > 0).map(conditionOf);
  if (conditions.length <= MAX_CONDITIONS) return conditions;
  throw new Problem('too-large', `A table takes up to ${MAX_CONDITIONS} conditions. Ask for more in SPARQL.`);
}

function conditionOf([name, ...values]: string[]): Condition {
  if (values.length === 0) {
    const advice = 'Write a property and its value, such as schema:name "Ann".';
    throw new Problem('invalid', `The condition ${name} has no value. ${advice}`);
  }
  const isInverse = name!.startsWith('^');
  const property = requireIri(isInverse ? name!.slice(1) : name!);
  const choiceOf = (token: string): Choice =>
    property === SITE && !token.includes(':') ? requireIri(providerIri(token)) : readChoice(token);
  return { property, isInverse, choices: [...new Set(values.map(choiceOf))] };
}

function readChoice(token: string): Choice {
  if (/^year\(\d{4}\)$/.test(token)) return token as Year;
  if (/^-?\d+(?:\.\d+)?$/.test(token)) {
    return literal(token, xsd(token.includes('.') ? 'decimal' : 'integer'));
  }
  if (!token.startsWith('"')) return requireIri(token);
  const [, quoted = '', language, datatype] = TEXT.exec(token) ?? [];
  let text: string;
  try {
    text = JSON.parse(quoted) as string;
  } catch {
    throw new Problem('invalid', `${token.slice(0, 100)} is no value. Quote a text as JSON does.`);
  }
  return datatype ? literal(text, requireIri(datatype)) : languageText(text, language);
}

export function isYear(choice: Choice): choice is Year {
  return choice.startsWith('year(');
}

export function yearOf(choice: Year): string {
  return choice.slice('year('.length, -1);
}

export function writeConditions(conditions: readonly Condition[]): string {
  return conditions
    .map(({ property, isInverse, choices }) => {
      const values = choices.map((choice) => (isYear(choice) ? choice : shortForm(choice)));
      return `${isInverse ? '^' : ''}${shortForm(property)} ${values.join(', ')}`;
    })
    .join('; ');
}

export function isOn(property: Iri, condition: Condition): boolean {
  return condition.property === property && !condition.isInverse;
}

/** With the choice added to the property's condition, or taken from it. */
export function toggled(conditions: readonly Condition[], property: Iri, choice: Choice): Condition[] {
  const own = conditions.filter((condition) => isOn(property, condition)).flatMap(({ choices }) => choices);
  const choices = own.includes(choice) ? own.filter((other) => other !== choice) : [...own, choice];
  const others = conditions.filter((condition) => !isOn(property, condition));
  return choices.length > 0 ? [...others, { property, isInverse: false, choices }] : others;
}
