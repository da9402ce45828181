/** Finds the condition that leaves a query without an answer, by asking for ever more of its patterns. */

import type { Pattern } from '@traqula/rules-sparql-1-2';
import type { Emptiness } from '../api/sparql.js';
import { LAYERS } from '../rdf/layers.js';
import { shortForm } from '../rdf/short-form.js';
import type { Iri } from '../rdf/term.js';
import { PREFIXES } from '../rdf/vocabulary.js';
import { group, select } from './build.js';
import type { Probe } from './empty-reasons.js';
import { reasonAgainst } from './empty-reasons.js';
import type { QueryTree } from './syntax.js';
import { generateQuery } from './syntax.js';

interface Culprit {
  readonly part: Pattern;
  readonly matchesAlone: boolean;
}

export async function whyEmpty(tree: QueryTree, probe: Probe): Promise<Emptiness> {
  const asking = (patterns: readonly Pattern[]): QueryTree =>
    ({ ...tree, subType: 'ask', where: group(...patterns), solutionModifiers: {} }) as QueryTree;
  const all = tree.where?.patterns ?? [];
  const culprit = await culpritAmong(all, (patterns) => probe.ask(asking(patterns)));
  if (!culprit) return {};

  const { part, matchesAlone } = culprit;
  const found = { condition: textOf(part), matchesAlone };
  const leftOut = LAYERS.filter((layer) => !probe.layers.includes(layer));
  if (leftOut.length > 0 && (await probe.ask(asking(all), LAYERS))) {
    const reason = `There is an answer only with ${leftOut.join(' and ')} facts, which were left out.`;
    return { reason, cause: 'layers', ...found };
  }
  const triple = part.subType === 'bgp' ? part.triples[0] : undefined;
  const reason =
    triple?.type === 'triple' ? await reasonAgainst({ ...triple }, tree, { probe, matchesAlone }) : undefined;
  if (reason) return { ...reason, ...found };
  const finding = matchesAlone
    ? 'The conditions before it have answers, and none is left after'
    : 'No fact fits';
  return { reason: `${finding} ${found.condition}.`, cause: 'condition', ...found };
}

async function culpritAmong(
  patterns: readonly Pattern[],
  holds: (patterns: readonly Pattern[]) => Promise<boolean>,
): Promise<Culprit | undefined> {
  const parts = partsOf(patterns);
  if (await holds(parts)) return undefined;
  // The first `kept` parts have a solution, and the first `emptied` have none.
  let [kept, emptied] = [0, parts.length];
  while (emptied - kept > 1) {
    const middle = (kept + emptied) >> 1;
    if (await holds(parts.slice(0, middle))) kept = middle;
    else emptied = middle;
  }
  const part = parts[kept];
  if (!part) return undefined;
  const inner = part.subType === 'select' ? part.where.patterns : part.subType === 'group' && part.patterns;
  const within = inner ? await culpritAmong(inner, holds) : undefined;
  return within ?? { part, matchesAlone: kept > 0 && (part.subType === 'filter' || (await holds([part]))) };
}

/** Each triple pattern apart. Filters come last, since they apply to the whole group. */
function partsOf(patterns: readonly Pattern[]): Pattern[] {
  const parts = patterns.flatMap((pattern): Pattern[] =>
    pattern.subType === 'bgp'
      ? pattern.triples.map((triple) => ({ ...pattern, triples: [triple] }))
      : [pattern],
  );
  const isFilter = (part: Pattern): boolean => part.subType === 'filter';
  return [...parts.filter((part) => !isFilter(part)), ...parts.filter(isFilter)];
}

function textOf(pattern: Pattern): string {
  const query = generateQuery(select([], pattern));
  return query
    .slice(query.indexOf('{') + 1, query.lastIndexOf('}'))
    .replace(/"(?:[^"\\]|\\.)*"|<[^<>\s]*>|\s+/g, (piece) => {
      if (piece.startsWith('<')) return piece === `<${PREFIXES.rdf}type>` ? 'a' : shortForm(piece as Iri);
      return piece.startsWith('"') ? piece : ' ';
    })
    .replace(/^ | (?:\. ?)?$/g, '');
}
