/** The tool that tells of one thing: its profile, or all the facts of one of its properties. */

import { z } from 'zod';
import type { FactGroup } from '../../api/browse.js';
import { LayersChoice } from '../../api/members.js';
import type { Fact } from '../../api/search.js';
import { DescriptionRequest } from '../../api/search.js';
import type { QueryOptions } from '../../index.js';
import { askedBy } from '../asker.js';
import type { Call } from '../route.js';
import type { Listing } from './fit.js';
import { restOf, shortened } from './fit.js';
import type { Tool } from './tool.js';
import { inQuery, Offset, tool } from './tool.js';

const USUAL_VALUES = 12;
const PAGES_OF_A_PROPERTY = 2;
const TEXT_IN_A_PROFILE = 600;
/** In each direction. Up to so many, a description's order is the same in every call. */
const MAX_FACTS = 999;
const MAX_VALUES = 500;

interface Request {
  readonly iri: string;
  readonly offset: number;
  readonly options: QueryOptions;
}

export function describeTool(call: Call): Tool {
  return tool({
    name: 'describe',
    description:
      'Tells of one thing, by the IRI that search or a query gave: its facts and the links to it, each property with ' +
      'its count, first values and source pages. isGuess marks what was read from the layout or wording of a page.',
    input: z.strictObject({
      iri: DescriptionRequest.shape.iri,
      property: z
        .string()
        .optional()
        .describe('Gives all the facts with this property, each with its sources.'),
      limit: z.int().min(1).max(MAX_VALUES).optional().describe('The most values of a property.'),
      offset: Offset,
      layers: LayersChoice,
    }),
    run({ iri, property, limit, offset, layers }) {
      const request = { iri, offset, options: askedBy(call, layers) };
      return property ? factsWith(call, request, property, limit) : profile(call, request, limit);
    },
  });
}

async function profile(
  { loom }: Call,
  { iri, offset, options }: Request,
  most = USUAL_VALUES,
): Promise<Listing> {
  const found = await loom.browse.profile(iri, options);
  const all = [
    ...found.facts.map((group) => ({ group, isLink: false })),
    ...found.links.map((group) => ({ group, isLink: true })),
  ].sort((one, other) => Number(one.group.isIncidental) - Number(other.group.isIncidental));
  const groups = all.slice(offset);
  return {
    length: groups.length,
    write(shown) {
      const listed = (isLink: boolean): object[] =>
        groups.slice(0, shown).flatMap((each) => (each.isLink === isLink ? groupOf(each.group, most) : []));
      return {
        ...restOf('properties', { offset, shown, total: all.length }),
        iri: found.iri,
        label: found.label,
        classes: found.kinds.map((kind) => inQuery(kind.iri)),
        description: found.description && valueOf(found.description, TEXT_IN_A_PROFILE),
        facts: listed(false),
        incoming: listed(true),
      };
    },
  };
}

function groupOf({ property, count, facts }: FactGroup, most: number): object {
  const shown = facts.slice(0, most);
  const pages = new Set(shown.flatMap(({ sources }) => sources.map(({ page }) => page)));
  return {
    property: inQuery(property.iri),
    count,
    values: shown.map((fact) => valueOf(fact, TEXT_IN_A_PROFILE)),
    pages: [...pages].slice(0, PAGES_OF_A_PROPERTY),
    more: count > shown.length ? 'For all, call again with this property.' : undefined,
  };
}

function valueOf({ value: { type, value, label }, property, isGuess }: Fact, longest: number): object {
  const shorten = (text: string): string =>
    shortened(text, longest, `call again with the property ${inQuery(property.iri)}`);
  return {
    ...(type === 'literal' ? { value: shorten(value) } : { iri: value, label: label && shorten(label) }),
    isGuess: isGuess || undefined,
  };
}

async function factsWith(
  { loom }: Call,
  { iri, offset, options }: Request,
  property: string,
  most = MAX_FACTS,
): Promise<Listing> {
  const found = await loom.search.describe(iri, { ...options, property, limit: MAX_FACTS });
  const all = [...found.facts, ...found.incoming];
  const facts = all.slice(offset, offset + most);
  const incoming = new Set(found.incoming);
  const isCut = found.hasMoreFacts || found.hasMoreIncoming;
  return {
    length: facts.length,
    write(shown) {
      const listed = (isLink: boolean): object[] =>
        facts.slice(0, shown).flatMap((fact) => (incoming.has(fact) === isLink ? withSources(fact) : []));
      return {
        ...restOf('facts', { offset, shown, total: all.length }),
        ...(isCut && { note: `There are more than these ${all.length}. Only sparql gives them all.` }),
        iri: found.iri,
        label: found.label,
        facts: listed(false),
        incoming: listed(true),
      };
    },
  };
}

function withSources(fact: Fact): object {
  const { layer, sources, sourceCount } = fact;
  return {
    ...valueOf(fact, Infinity),
    layer,
    sources: sources.slice(0, PAGES_OF_A_PROPERTY).map(({ page, sentence }) => ({ page, sentence })),
    sourceCount: sourceCount > PAGES_OF_A_PROPERTY ? sourceCount : undefined,
  };
}
