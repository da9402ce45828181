import { expect, it } from 'vitest';
import { JoinOrder } from '../../src/query/replicas/join-order.js';

/** The patterns that are put last, when all but those with "rare" have many matches. */
function demotedIn(query: string) {
  const improved = new JoinOrder((count) => (count.includes('rare') ? 1 : 5000)).improve(query);
  return Array.from(improved.matchAll(/\((\S+)\|<urn:ontoloom:nothing>\+?\)/g), ([, predicate]) => predicate);
}

it.each([
  ['ASK { ?s a :C ; :p "rare" }', ['a']],
  ['ASK { ?s :q "en"@en ; a :C . ?s <urn:p> :rare }', [':q', 'a']],
  ['ASK { ?s :p [ a :C ; :n 5 ; :q "rare" ] }', ['a', ':n']],
  ['ASK { ?s a :C OPTIONAL { ?s :p ?o . ?o :q :D } }', [':q']],
  ['CONSTRUCT { ?s :t :C } WHERE { ?s a :C ; :p "rare" }', ['a']],
])('starts %s from its rarest pattern', (query, demoted) => {
  expect(demotedIn(query)).toEqual(demoted);
});

it.each([
  'ASK { ?s a :C ; :p ?o }',
  'ASK { ?s a :C ; :p "common" }',
  'CONSTRUCT WHERE { ?s a :C ; :p "rare" }',
  'DESCRIBE ?s :a :b { ?s :p "rare" }',
  'ASK { ?s :p "rare" ; :list (?x :a :b) }',
  'ASK { ?s :p "rare" ; :a/:b :C ; ^:c :C ; ?p :o . :x :y ?z }',
  'ASK { ?s :p "rare" VALUES ?x { :a :b # ;\n :c :d } }',
  'ASK { ?s :p "rare" . << ?s a :C >> :q ?o }',
])('leaves %j as it is', (query) => {
  expect(demotedIn(query)).toEqual([]);
});
