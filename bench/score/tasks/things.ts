/**
 * `things [SITE...]`: harvests each whole site into a knowledge base of its own, with no teaching, and asks SPARQL for
 * schema.org's classes and properties as a user would. `../things-measure.ts` judges the answers.
 */

import type { Ontoloom } from 'ontoloom';
import { valueOf } from 'ontoloom';
import { getOrInsert } from '../../../dist/collections/get-or-insert.js';
import { dataSetPath, readJsonLines } from '../../data-sets.js';
import { aboutSite, pagesOfSite, siteNames } from '../../whole-sites.js';
import { harvest, withLoom } from '../../with-loom.js';
import type { Row } from '../tally.js';
import { mean, pooled, scoresOf, sum } from '../tally.js';
import type { Entity, Thing } from '../things-measure.js';
import { scoreKind } from '../things-measure.js';

/** The classes that a user would ask for, where they are not just the truth's word for the kind. */
const CLASSES: Record<string, string[]> = {
  job: ['JobPosting'],
  publication: ['Book', 'Chapter', 'Report', 'ScholarlyArticle', 'Thesis'],
  software: ['SoftwareApplication', 'SoftwareSourceCode'],
};

/** Likewise the property paths. schema.org has words of their own for a job's facts. */
const PATHS: Record<string, string> = {
  affiliation: 'schema:affiliation | schema:memberOf | schema:worksFor',
  author: 'schema:author | schema:creator',
  'offers/price': 'schema:offers / schema:price',
};
const JOB_PATHS: Record<string, string> = {
  datePublished: 'schema:datePosted',
  email: 'schema:applicationContact / schema:email',
  keywords: 'schema:keywords | schema:skills',
  location: 'schema:jobLocation',
};

/** The named entities of a kind, with their values for the properties that the truth knows of. */
async function entitiesOf(loom: Ontoloom, kind: string, things: Thing[]): Promise<Entity[]> {
  const classes = CLASSES[kind] ?? [kind[0]!.toUpperCase() + kind.slice(1)];
  const ask = async (pattern: string) => {
    const ofKind = `VALUES ?class { ${classes.map((name) => `schema:${name}`).join(' ')} } ?entity a ?class`;
    return (await loom.sparql.select(`SELECT * { ${ofKind} . ${pattern} } ORDER BY ?entity ?text`)).rows;
  };

  const entities = new Map<string, Entity>();
  for (const { entity, text } of await ask('?entity schema:name ?text')) {
    getOrInsert(entities, entity!, () => ({ names: [], values: [] })).names.push(valueOf(text!));
  }
  for (const property of new Set(things.flatMap(({ facts = {} }) => Object.keys(facts)))) {
    const path = (kind === 'job' && JOB_PATHS[property]) || PATHS[property] || `schema:${property}`;
    const rows = await ask(`?entity ${path} ?value OPTIONAL { ?value schema:name | schema:address ?text }`);
    for (const { entity, value, text = value } of rows) {
      entities.get(entity!)?.values.push({ property, id: valueOf(value!), text: valueOf(text!) });
    }
  }
  return [...entities.values()];
}

async function scoreSite(loom: Ontoloom, site: string): Promise<Row[1]> {
  await harvest(loom, site, (origin) => pagesOfSite(site, origin));
  const truth = {
    ...aboutSite(site),
    things: readJsonLines<Thing>(dataSetPath('things', site, 'gold.jsonl')),
  };
  const kinds = [];
  for (const kind of new Set(truth.things.map((thing) => thing.kind))) {
    const things = truth.things.filter((thing) => thing.kind === kind);
    kinds.push(scoreKind(kind, await entitiesOf(loom, kind, things), truth));
  }
  const things = pooled(kinds.map((kind) => kind.things));
  const facts = scoresOf(pooled(kinds.map((kind) => kind.facts)));
  return {
    'things F1': scoresOf(things).f1,
    'facts F1': facts.f1,
    'facts precision': facts.precision,
    'entities a thing': 1 + sum(kinds.map(({ copies }) => copies)) / (things.right || 1),
  };
}

export default async function* score(sites: string[]): AsyncGenerator<Row> {
  const all: Row[1][] = [];
  for (const site of sites.length > 0 ? sites : siteNames()) {
    all.push(await withLoom((loom) => scoreSite(loom, site)));
    yield [site, all.at(-1)!];
  }
  const means = Object.keys(all[0]!).map((measure) => [measure, mean(all.map((site) => site[measure]!))]);
  yield ['mean', Object.fromEntries(means)];
}
