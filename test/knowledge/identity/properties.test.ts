import fc from 'fast-check';
import type { Iri } from 'ontoloom';
import { literal, schema, valueOf } from 'ontoloom';
import { expect, onTestFinished, test } from 'vitest';
import { anchored } from '../../../dist/knowledge/corrections/anchoring.js';
import { correctionOf } from '../../../dist/knowledge/corrections/correction.js';
import { deleteCorrections, newBatch, writeCorrections } from '../../../dist/knowledge/corrections/stored.js';
import { EntityReader } from '../../../dist/knowledge/follower/entity-reader.js';
import { LogReader } from '../../../dist/knowledge/follower/log-reader.js';
import { Identity } from '../../../dist/knowledge/identity/identity.js';
import { Kinds } from '../../../dist/knowledge/identity/kinds.js';
import { sightingsIn } from '../../../dist/knowledge/identity/sightings.js';
import { Problem } from '../../../dist/problems/problem.js';
import { packGraph } from '../../../dist/rdf/packed-graph.js';
import { openKnowledge } from '../../support/knowledge.js';
import type { Thing } from './pages.js';
import { orcid, paper, person, triplesOf } from './pages.js';

const maybe = (...values: string[]) =>
  fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, fc.constantFrom(...values));
const anyPerson = fc
  .tuple(
    fc.constantFrom(
      'Ann Weaver',
      'Ann Weaver',
      'A. Weaver',
      'Adam Weaver',
      'Ann B. Weaver',
      'Tom Miller',
      'T. Miller',
      'Eva Roth',
    ),
    fc.record({
      id: maybe(
        '/people/1#me',
        '/people/2#me',
        'https://one.example/people/1#me',
        'https://id.example/1',
        'https://id.example/2',
      ),
      email: maybe('a@x.example', 'b@x.example'),
      sameAs: maybe(orcid(1), orcid(2)),
      url: maybe('/0', '/1'),
      taxID: maybe('1', '2'),
    }),
  )
  .map(([name, more]) => person(name, more));
const anyThing: fc.Arbitrary<Thing> = fc.oneof(
  anyPerson,
  fc
    .tuple(
      fc.constantFrom(
        'Warp threads under high tension',
        'Warp threads under tension',
        'Dyes: a short history',
        'Dyes',
      ),
      fc.array(anyPerson, { minLength: 1, maxLength: 3 }),
      fc.constantFrom('2020', '2020', '2021'),
    )
    .map(([name, authors, datePublished]) => paper(name, authors, { datePublished })),
);
const anyChange = fc.record({
  providerId: fc.constantFrom('one', 'one', 'two', 'three'),
  page: fc.nat(4),
  layer: fc.constantFrom('stated' as const, 'stated' as const, 'mined' as const),
  things: fc.array(anyThing, { maxLength: 2 }),
});

function graphOf({ providerId, page, layer, things }) {
  const url = `https://${providerId}.example/${page}`;
  const place = { providerId, scope: 'page', url, extractor: layer, source: `<${url}>`, layer } as const;
  return { place, triples: triplesOf(things, url).triples };
}

test('identity is a function of the graphs as they stand, and tells of every IRI whose representative changes', () => {
  const kinds = new Kinds();
  const steps = fc.array(fc.array(anyChange, { minLength: 1, maxLength: 3 }), {
    minLength: 20,
    maxLength: 30,
  });
  const check = (series) => {
    const identity = new Identity();
    const graphs = new Map<string, Parameters<Identity['put']>>();
    const told = new Map<Iri, string>();
    const viewOf = (of: Identity, iri: Iri) =>
      [of.representativeOf(iri), ...['one', 'two', 'three'].map((id) => of.representativeIn(id, iri))].join(
        ' ',
      );
    for (const changes of series) {
      for (const { place, triples } of changes.map(graphOf)) {
        const source = `${place.url} ${place.layer}`;
        graphs.set(source, [source, place.providerId, sightingsIn(triples, place, kinds)]);
        identity.put(...graphs.get(source)!);
        for (const [iri] of triples) if (!told.has(iri)) told.set(iri, viewOf(new Identity(), iri));
      }
      for (const iri of identity.settle().changed) told.set(iri, viewOf(identity, iri));

      const fresh = new Identity();
      for (const source of [...graphs.keys()].sort()) fresh.put(...graphs.get(source)!);
      fresh.settle();
      expect([...told].filter(([iri, view]) => view !== viewOf(fresh, iri))).toEqual([]);
      expect(identity.doubts()).toEqual(fresh.doubts());
    }
  };
  fc.assert(fc.property(steps, check), {
    seed: 19,
    numRuns: 12,
    endOnFailure: true,
  });
});

test('after any series of page changes, removals and decisions, the graph is that of a fresh start with those decisions', async () => {
  const base = await openKnowledge();
  onTestFinished(() => base.close());
  const turtle = (text: string) => ({ mediaType: 'text/turtle', text });
  const key = `${schema('taxID')} a <http://www.w3.org/2002/07/owl#InverseFunctionalProperty> .`;
  for (const { name } of await base.documents.list('ontology')) await base.documents.delete('ontology', name);
  await base.documents.put('ontology', { name: 'schema', ...turtle(key) });
  const start = async () => {
    const reader = new LogReader(base);
    await reader.readAll();
    return reader;
  };
  const stateOf = ({ merged, version }: LogReader) => {
    merged.publish(version);
    const { terms } = merged.snapshot!;
    const textOf = (ids: readonly number[]) =>
      ids
        .slice(0, 3)
        .map((id) => terms.termOf(id))
        .join(' ');
    const named = [...merged.snapshot!.namedGraphs()].flatMap((graph) =>
      Array.from(merged.snapshot!.triplesIn(graph), (ids) => `${textOf(ids)} ${terms.termOf(graph)}`),
    );
    return [...named, ...Array.from(merged.snapshot!.match(), textOf)].sort();
  };
  const reader = await start();
  const entities = new EntityReader(reader.intake);
  const knowledge = { identity: async (question, ...values) => entities[question](...values) };
  const step = fc.record({
    action: fc.constantFrom(
      'change',
      'change',
      'change',
      'change',
      'same',
      'different',
      'merge',
      'reject',
      'add',
      'undo',
    ),
    change: anyChange,
    isOperator: fc.boolean(),
    choices: fc.tuple(fc.nat(), fc.nat()),
  });
  const people: Iri[] = [];
  const made: [owner: string, id: string][] = [];
  let mostAliases = 0;

  for (const { action, change, isOperator, choices } of fc.sample(step, {
    seed: 19,
    numRuns: 100,
  })) {
    const [one, other] = choices.map((choice) => people.at(-1 - (choice % Math.min(people.length, 15)))!);
    if (action === 'change' || one === other) {
      const { place, triples } = graphOf(change);
      await base.log.commit((commit) => commit.putGraph(place, packGraph(triples)));
      people.push(...triples.filter((triple) => triple[2] === schema('Person')).map(([iri]) => iri as Iri));
    } else if (action === 'undo') {
      for (const old of made.splice(choices[0] % made.length, 1)) await deleteCorrections(base.log, ...old);
    } else {
      const isFact = action === 'reject' || action === 'add';
      const providerId = isOperator ? undefined : new URL(valueOf(one)).host.split('.')[0];
      const triple = [one, schema('email'), isFact ? literal('a@x.example') : other] as const;
      const [correction] = newBatch([correctionOf(action, triple)]);
      const stored = await anchored(correction, providerId, knowledge).catch((error) => {
        if (!(error instanceof Problem)) throw error;
      });
      if (!stored) continue;
      await writeCorrections(base, providerId ?? '', [stored]);
      made.push([providerId ?? '', stored.id]);
    }
    await reader.readSome();
    expect(stateOf(reader)).toEqual(stateOf(await start()));
    mostAliases = Math.max(
      mostAliases,
      ...people.slice(-3).map((iri) => entities.aliasesOf(iri, 0, 1).total),
    );
  }
  expect(mostAliases).toBeGreaterThan(3);
});
