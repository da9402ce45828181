import fc from 'fast-check';
import type { Triple } from 'ontoloom';
import { ka, literal, owl, prov, rdf, rdfs, schema, SiteTerms, xsd } from 'ontoloom';
import { Store } from 'oxigraph';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { correctionOf } from '../../dist/knowledge/corrections/correction.js';
import { deleteCorrections, newBatch, writeCorrections } from '../../dist/knowledge/corrections/stored.js';
import { LogReader } from '../../dist/knowledge/follower/log-reader.js';
import type { MergedGraph } from '../../dist/knowledge/follower/merged-graph.js';
import { ChangeLog } from '../../dist/store/change-log.js';
import { OPERATOR } from '../../dist/store/documents.js';
import { termOf, tripleOf, triplesOf } from '../reason/words.js';
import { openKnowledge } from '../support/knowledge.js';

const PREFIXES = `@prefix : <https://example.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
  @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .`;
const ann = termOf('ann') as Triple[0];
const MINED = { layer: 'mined' } as const;

let shared: Awaited<ReturnType<typeof openKnowledge>>;
let base: typeof shared;
beforeAll(async () => void (shared = await openKnowledge()));
afterAll(() => shared.close());

/** On the shared store, which is emptied when the test ends. */
function start() {
  base = shared;
  onTestFinished(async () => {
    await shared.log.commit(async (commit) => {
      for (const providerId of ['one', 'two']) await commit.removeGraphs({ providerId });
    });
    if (await shared.documents.find('ontology', 'o')) await shared.documents.delete('ontology', 'o');
  });
  return base.follow();
}

/** For a test that damages its store, or counts on the order of a new one. */
async function openAlone() {
  const own = (base = await openKnowledge());
  onTestFinished(() => own.close());
  return own;
}

const startAlone = async () => (await openAlone()).follow();

describe('the merged graph', () => {
  test('a triple is in the first layer that gives it, and stays until its last source drops it', async () => {
    const { placesOf } = await start();
    const person: Triple = [ann, rdf('type'), ka('Person')];
    await base.put('a', [person]);
    await base.put('b', [person]);
    await base.put('c', [person], MINED);
    await base.put('d', [[ann, rdf('type'), ka('PhDStudent')]]);
    expect(await placesOf(person)).toEqual(['page', 'page', 'page', 'stated']);

    await base.put('a', []);
    expect(await placesOf(person)).toEqual(['page', 'page', 'stated']);
    await base.put('b', []);
    expect(await placesOf(person)).toEqual(['inferred', 'page']);
    await base.put('d', []);
    expect(await placesOf(person)).toEqual(['mined', 'page']);
    await base.put('d', [[ann, rdf('type'), ka('PhDStudent')]]);
    await base.put('c', [], MINED);
    expect(await placesOf(person)).toEqual(['inferred']);
    expect(await placesOf([ann, rdf('type'), schema('Thing')])).toEqual(['inferred']);
    await base.put('d', []);
    expect(await placesOf(person)).toEqual([]);
  });

  test('two spellings of one number are one fact, and an export keeps each as written', async () => {
    const { placesOf } = await start();
    const price = (text: string): Triple => [ann, schema('price'), literal(text, xsd('decimal'))];
    await base.put('a', [price('19.90'), price('019.9')]);
    expect(await placesOf(price('19.9'))).toEqual(['page', 'stated']);

    await base.put('a', [price('19.90')]);
    expect(await placesOf(price('19.9'))).toEqual(['page', 'stated']);
    expect(await base.exported({ shape: 'triples' })).toContain(price('19.90').join(' '));
  });

  test("an expected type in schema.org infers nothing, and neither does a class's mapping to other vocabularies", async () => {
    const { current } = await start();
    await base.put('a', [
      [ann, schema('worksFor'), termOf('lab')],
      [ann, rdf('type'), schema('Person')],
    ]);
    const inferred = [...(await current())].filter(
      (line) => line.includes('example.org') && line.includes('layer:inferred'),
    );
    expect(inferred).toEqual([`${ann} ${rdf('type')} ${schema('Thing')} <urn:ontoloom:layer:inferred> .`]);
  });

  test('a copy that takes only what each snapshot has touched holds what a new one is given', async () => {
    const early = await start();
    await base.ontologies.put(
      'o',
      `${PREFIXES} :p a owl:TransitiveProperty; rdfs:range :C. :q owl:inverseOf :p. :k a owl:InverseFunctionalProperty.`,
    );
    const thing = fc.constantFrom('a', 'b', 'c', 'd');
    const fact = fc.oneof(
      fc.tuple(thing, fc.constantFrom('p', 'q', 'k', 'sameAs', 'subClassOf'), thing),
      fc.tuple(thing, fc.constant('k'), fc.constantFrom('"1"^^integer', '"01"^^integer')),
    );
    const commit = fc.tuple(
      fc.constantFrom('x', 'y', 'z'),
      fc.array(fact, { maxLength: 6 }),
      fc.constantFrom('stated', 'mined'),
      fc.boolean(),
    );
    for (const commits of fc.sample(fc.array(commit, { minLength: 25, maxLength: 25 }), {
      seed: 4,
      numRuns: 3,
    })) {
      const meanwhile = base.follow();
      for (const [page, facts, layer, waits] of commits) {
        await base.put(
          page,
          facts.map((words) => tripleOf(words.join(' '))),
          { layer },
        );
        if (waits) await base.knowledge.catchUp();
      }
      const expected = [...(await early.current())].sort();
      expect([...(await (await meanwhile).current())].sort()).toEqual(expected);
      expect([...(await (await base.follow()).current())].sort()).toEqual(expected);
    }
  });
});

describe('trust', () => {
  test("a page's axioms stay in its own graph, and its owl:sameAs is visible but not obeyed", async () => {
    const { placesOf } = await start();
    await base.put(
      'a',
      triplesOf('A subClassOf B, p type SymmetricProperty, ann type A, ann p bob, ann sameAs eve'),
    );

    expect(await placesOf(tripleOf('A subClassOf B'))).toEqual(['page']);
    expect(await placesOf(tripleOf('p type SymmetricProperty'))).toEqual(['page']);
    expect(await placesOf(tripleOf('ann sameAs eve'))).toEqual(['page', 'stated']);
    for (const triple of triplesOf('ann type B, bob p ann, eve type A')) {
      expect(await placesOf(triple)).toEqual([]);
    }
  });

  test("mined axioms drive inference only about the site's own terms", async () => {
    const { placesOf } = await start();
    const own = new SiteTerms('https://example.org/').iriOf('class', 'tool');
    const foreign = new SiteTerms('https://other.example/').iriOf('class', 'tool');
    await base.put('a', [
      [ann, rdf('type'), own],
      [ann, rdf('type'), foreign],
    ]);
    await base.put(
      'b',
      [
        [own, rdfs('subClassOf'), schema('Product')],
        [foreign, rdfs('subClassOf'), schema('Place')],
      ],
      MINED,
    );
    await base.put('c', [[own, rdfs('subClassOf'), schema('Event')]]);

    expect(await placesOf([ann, rdf('type'), schema('Product')])).toEqual(['inferred']);
    expect(await placesOf([ann, rdf('type'), schema('Place')])).toEqual([]);
    expect(await placesOf([ann, rdf('type'), schema('Event')])).toEqual([]);
    await base.put('b', [], MINED);
    expect(await placesOf([ann, rdf('type'), schema('Product')])).toEqual([]);
  });

  test('a page cannot forge provenance', async () => {
    const { placesOf } = await start();
    await base.put('a', triplesOf('ann p bob'));
    const [{ graphs }] = await base.knowledge.sourcesOf(triplesOf('ann p bob'));
    const forged: Triple = [graphs[0].graph, prov('wasDerivedFrom'), termOf('elsewhere')];
    await base.put('b', [forged]);

    expect(await placesOf([graphs[0].graph, prov('wasDerivedFrom'), termOf('a')])).toEqual(['stated']);
    expect(await placesOf(forged)).toEqual(['page']);
  });

  test("a page cannot use the operator's key to make one class another", async () => {
    const { placesOf } = await start();
    await base.ontologies.put(
      'o',
      `${PREFIXES} :id a owl:InverseFunctionalProperty. :Z rdfs:subClassOf :A, :B.`,
    );
    await base.put('a', triplesOf('A id "1", B id "1", ann type A, bob id "2", eve id "2"'));

    expect(await placesOf(tripleOf('ann type B'))).toEqual([]);
    expect(await placesOf(tripleOf('bob sameAs eve'))).toEqual(['page', 'stated']);
    expect(await placesOf(tripleOf('eve id "2"'))).toEqual([]);
  });
});

describe('the follower', () => {
  test('finds the commits of another process, even if the log was pruned past them', async () => {
    const { current, placesOf } = await startAlone();
    await base.put('a', triplesOf('ann p bob'));
    await base.put('b', triplesOf('ann p eve'));
    const quads = await current();
    await new ChangeLog(base.database).commit(async (commit) => {
      await commit.removeGraphs({ providerId: 'one', url: 'https://example.org/a' });
      await commit.transaction.deleteFrom('commits').execute();
    });

    await vi.waitFor(() => expect([...quads].join()).not.toContain('example.org/bob'), { timeout: 60_000 });
    expect(await placesOf(tripleOf('ann p eve'))).toEqual(['page', 'stated']);
  });

  test("applies a provider's corrections to its graphs alone, through later changes, until they are undone", async () => {
    const { placesOf } = await start();
    await base.put('a', triplesOf('ann p bob'));
    await base.put('b', triplesOf('ann p eve'), { providerId: 'two' });
    const [correction] = newBatch([
      { kind: 'merge', term: 'https://example.org/ann', into: 'https://example.org/anna' },
    ]);
    await writeCorrections(base, 'one', [correction]);
    expect(await placesOf(tripleOf('anna p bob'))).toEqual(['page', 'stated']);
    expect(await placesOf(tripleOf('ann p eve'))).toEqual(['page', 'stated']);

    await base.put('a', triplesOf('ann q bob'));
    expect(await placesOf(tripleOf('anna p bob'))).toEqual([]);
    await deleteCorrections(base.log, 'one', correction.id);
    expect(await placesOf(tripleOf('anna q bob'))).toEqual([]);
    expect(await placesOf(tripleOf('ann q bob'))).toEqual(['page', 'stated']);
  });

  test('makes and undoes a correction without reading a stored graph', async () => {
    const { placesOf } = await startAlone();
    const fact = tripleOf('ann knows bob');
    await base.put('a', [fact]);
    await base.knowledge.catchUp();
    await base.database
      .updateTable('graphs')
      .set({ triples: Buffer.from('unreadable') })
      .execute();

    const batch = newBatch([correctionOf('reject', fact)]);
    await writeCorrections(base, OPERATOR, batch);
    expect(await placesOf(fact)).toEqual([]);
    await deleteCorrections(base.log, OPERATOR, batch[0].id);
    expect(await placesOf(fact)).toEqual(['page', 'stated']);
  });

  test('holds the same after any run of corrections, undoings and commits as a new follower does', async () => {
    await openAlone();
    const thing = fc.constantFrom(...'abcdef'.split('').map(termOf));
    const fact = fc.oneof(
      fc.tuple(thing, fc.oneof(thing, fc.constant(rdfs('subClassOf'))), thing),
      fc.tuple(thing, fc.constant(rdfs('label')), fc.constantFrom(literal('x'), literal('y'))),
      fc.tuple(thing, fc.constant(rdf('type')), fc.constant(owl('Class'))),
    ) as fc.Arbitrary<Triple>;
    const step = fc.record({
      action: fc.constantFrom('commit', 'undo', 'undo', 'reject', 'add', 'rename', 'move', 'merge', 'map'),
      owner: fc.constantFrom('one', OPERATOR),
      triple: fact,
      other: thing,
      choice: fc.nat(),
    });
    const pages = fc.sample(fact, { seed: 7, numRuns: 40 });
    for (const [page, triple] of pages.entries()) await base.put(String(page), [triple]);
    const made: { owner: string; id: string }[] = [];
    const quadsIn = (merged: MergedGraph) =>
      [...merged.graphs()]
        .filter(({ origin }) => origin.kind !== 'ontology')
        .flatMap(({ name, rows }) =>
          Array.from(rows, (row) => `${merged.table.tripleAt(row).join(' ')} ${name}`),
        )
        .sort();
    const newFollower = async () => {
      const reader = new LogReader(base);
      await reader.readAll();
      return { merged: reader.merged, reader };
    };
    await base.documents.put('ontology', { name: 'schema', mediaType: 'text/turtle', text: '' });
    const { merged, reader } = await newFollower();

    for (const { action, owner, triple, other, choice } of fc.sample(step, { seed: 8, numRuns: 120 })) {
      if (action === 'commit') {
        await base.put(String(choice % pages.length), [triple, pages[choice % pages.length]]);
      } else if (action === 'undo') {
        for (const old of made.splice(choice % made.length, 1)) {
          await deleteCorrections(base.log, old.owner, old.id);
        }
      } else {
        const isFact = action === 'reject' || action === 'add';
        const batch = newBatch([correctionOf(action, isFact ? triple : [triple[0], triple[1], other])]);
        await writeCorrections(base, owner, batch);
        made.push({ owner, id: batch[0].id });
      }
      await reader.readSome();
      merged.publish(reader.version);
      expect(quadsIn(merged)).toEqual(quadsIn((await newFollower()).merged));
    }
  });

  test('reads the graphs themselves when an entry of the log is damaged', async () => {
    const { placesOf } = await startAlone();
    await base.put('a', triplesOf('ann p bob'));
    await base.log.commit(async (commit) => {
      await commit.removeGraphs({ providerId: 'one' });
      await commit.transaction
        .updateTable('graphChanges')
        .set({ effect: 'created', added: Buffer.from('damaged') })
        .execute();
    });
    await base.put('b', triplesOf('ann p eve'));

    expect(await placesOf(tripleOf('ann p bob'))).toEqual([]);
    expect(await placesOf(tripleOf('ann p eve'))).toEqual(['page', 'stated']);
  });
});

test('a follower that has failed starts again from the database', async () => {
  await startAlone();
  await base.put('a', triplesOf('ann p bob'));
  await base.documents.put('ontology', { name: 'broken', mediaType: 'text/turtle', text: 'not Turtle' });
  await expect(base.knowledge.catchUp()).rejects.toThrow(/cannot be read/);

  await base.documents.delete('ontology', 'broken');
  expect(await (await base.follow()).placesOf(tripleOf('ann p bob'))).toEqual(['page', 'stated']);
});

describe('an export', () => {
  test('holds pages, provenance, ontologies and inferences, and a strict parser reads it', async () => {
    await start();
    await base.ontologies.put(
      'o',
      `${PREFIXES} :A rdfs:subClassOf :B, [ owl:onProperty :p; owl:hasValue "x\\ty" ].`,
    );
    await base.put('a', triplesOf('ann type A'));
    const store = new Store();
    store.load((await base.exported({ shape: 'quads' })).map((line) => `${line} .\n`).join(''), {
      format: 'nq',
    });

    const pattern = `GRAPH ?g { :ann a :A } GRAPH <urn:ontoloom:provenance> { ?g ${prov('wasDerivedFrom')} :a }
      GRAPH <urn:ontoloom:ontology:o> { :A ?sub :B } GRAPH <urn:ontoloom:layer:inferred> { :ann a :B; :p "x\\ty" }`;
    expect(store.query(`PREFIX : <https://example.org/> ASK { ${pattern} }`)).toBe(true);
  });

  test('of triples gives each once, from the chosen layers or provider', async () => {
    await startAlone();
    await base.put('a', triplesOf('ann p bob, A subClassOf B'));
    await base.put('b', triplesOf('ann p bob, ann p eve'), { layer: 'mined', providerId: 'two' });
    const factsOf = async (choice) =>
      (await base.exported({ shape: 'triples', ...choice })).filter((line) =>
        line.startsWith('<https://example.org/'),
      );
    const [stated, guessed] = triplesOf('ann p bob, ann p eve').map((triple) => triple.join(' '));

    expect(await factsOf({})).toEqual([stated, guessed]);
    expect(await factsOf({ layers: ['mined'] })).toEqual([guessed]);
    expect(await factsOf({ providerId: 'one' })).toEqual([stated]);
  });

  test('is of one moment, whatever is committed while it is read', async () => {
    await start();
    await base.put('a', triplesOf('ann p bob'));
    const expected = await base.exported({ shape: 'quads' });
    const statements: string[] = [];
    for await (const batch of base.knowledge.export({ shape: 'quads' })) {
      statements.push(...batch.map((terms) => terms.join(' ')));
      await base.put('a', triplesOf(`ann q value${statements.length}`));
      await base.knowledge.catchUp();
    }
    expect(statements).toEqual(expected);
  });
});
