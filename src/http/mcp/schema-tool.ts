/** The tool with which an assistant learns what there is to ask about. */

import { z } from 'zod';
import type { KindProperty, Kinds } from '../../api/browse.js';
import { MAX_DESCRIBED_KINDS, MAX_KIND_PROPERTIES } from '../../api/browse.js';
import { LayersChoice } from '../../api/members.js';
import { PREFIXES } from '../../rdf/vocabulary.js';
import { askedBy } from '../asker.js';
import type { Call } from '../route.js';
import { restOf } from './fit.js';
import type { Tool } from './tool.js';
import { inQuery, Offset, tool } from './tool.js';

const USUAL_KINDS = 10;
const MAX_KINDS = 500;
const USUAL_PROPERTIES = 12;
/** Rarer ones are mostly a single sentence's wording. */
const LEAST_COVERAGE = 0.02;
/** After the classes that are described, so many more are named. */
const NAMED_KINDS = 20;
/** A page is better known by its address than by its title. */
const WEB_PAGE = `${PREFIXES.schema}WebPage`;
const MAX_SITES = 20;

type Item = Kinds['items'][number];

export function schemaTool(call: Call): Tool {
  const { loom } = call;
  return tool({
    name: 'schema_summary',
    description:
      'Start here. Gives the sites and the classes of thing, each with its count and its properties: the share of the ' +
      'things that have each, and example values. Classes and properties are written as a query takes them.',
    input: z.strictObject({
      kind: z.string().optional().describe('Only this class, with all its properties.'),
      name: z.string().optional().describe('Only the classes whose name contains this.'),
      limit: z.int().min(1).max(MAX_KINDS).default(USUAL_KINDS).describe('The most classes.'),
      offset: Offset,
      layers: LayersChoice,
    }),
    async run({ kind, name, limit, offset, layers }) {
      const options = askedBy(call, layers);
      if (kind) {
        const [item] = (await loom.browse.kinds({ kind, properties: MAX_KIND_PROPERTIES }, options)).items;
        const all = item!.properties!;
        const properties = all.slice(offset);
        return {
          length: properties.length,
          write: (shown) => ({
            ...classOf({ ...item!, properties: properties.slice(0, shown), propertyCount: shown }),
            ...restOf('properties', { offset, shown, total: all.length }),
          }),
        };
      }
      const request = {
        q: name,
        offset,
        limit: Math.min(limit, MAX_DESCRIBED_KINDS),
        properties: USUAL_PROPERTIES,
      };
      const { total, items } = await loom.browse.kinds(request, options);
      const named = await loom.browse.kinds({ q: name, offset, limit: items.length + NAMED_KINDS }, options);
      const preface = offset === 0 && !name ? await prefaceOf(call) : {};
      return {
        length: items.length,
        write: (shown) => ({
          ...restOf('classes', { offset, shown, total }),
          ...preface,
          classes: items.slice(0, shown).map((item) => classOf(withoutRare(item))),
          nextClasses: named.items
            .slice(shown, shown + NAMED_KINDS)
            .map(({ iri, count }) => ({ class: inQuery(iri), count })),
        }),
      };
    },
  });
}

async function prefaceOf({ loom }: Call): Promise<object> {
  const providers = await loom.providers.list('active');
  return {
    sites: providers
      .slice(0, MAX_SITES)
      .map(({ id, name }) => ({ name, iri: `urn:ontoloom:provider:${id}` })),
    moreSites:
      providers.length > MAX_SITES
        ? `There are ${providers.length}. Ask sparql for SELECT DISTINCT ?site { ?g prov:wasAttributedTo ?site }`
        : undefined,
    prefixes: PREFIXES,
  };
}

function withoutRare(kind: Item): Item {
  return { ...kind, properties: kind.properties!.filter(({ share }) => share >= LEAST_COVERAGE) };
}

function classOf(kind: Item): object {
  const { properties = [], propertyCount = 0 } = kind;
  return {
    class: inQuery(kind.iri),
    label: kind.label,
    count: kind.count,
    subclassOf: kind.broader && inQuery(kind.broader),
    properties: properties.map(propertyOf),
    more:
      propertyCount > properties.length
        ? `For all ${propertyCount} properties, call again with this class as kind.`
        : undefined,
  };
}

function propertyOf({ iri, share, holds, linksTo, examples }: KindProperty): object {
  return {
    property: inQuery(iri),
    coverage: `${Number((100 * share).toPrecision(3))}%`,
    holds: linksTo ? inQuery(linksTo) : holds,
    examples: examples.map(({ type, value, label, language, datatype }) => {
      if (type !== 'literal') return label && linksTo !== WEB_PAGE ? { name: label } : inQuery(value);
      if (language) return `${JSON.stringify(value)}@${language}`;
      return datatype ? `${JSON.stringify(value)}^^${inQuery(datatype)}` : value;
    }),
  };
}
