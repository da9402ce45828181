/** The tests that fail, by reason. Each is expected to fail, so that the list cannot go out of date. */
const REASONS = {
  'Oxigraph keeps the value of a typed literal and not its spelling, so 01 and 1 are one term': [
    'sparql10/distinct/distinct-1',
    'sparql10/distinct/distinct-9',
    'sparql10/expr-builtin/dawg-str-1',
    'sparql10/expr-builtin/dawg-str-2',
    'sparql10/expr-builtin/sameTerm-eq',
    'sparql10/expr-builtin/sameTerm-not-eq',
    'sparql10/expr-builtin/sameTerm-simple',
    'sparql10/expr-equals/eq-graph-1',
    'sparql10/expr-equals/eq-graph-2',
    'sparql10/open-world/open-eq-01',
  ],
  'Oxigraph calls a date with a time zone unequal to one without, where the test expects an error': [
    'sparql10/open-world/date-2',
  ],
  'Oxigraph simplifies a doubled group inside OPTIONAL before it gives the FILTER its scope': [
    'sparql10/optional-filter/dawg-optional-filter-005-not-simplified',
  ],
  "Oxigraph's GROUP_CONCAT keeps a language tag that all its values share": [
    'sparql11/aggregates/agg-groupconcat-04',
    'sparql11/aggregates/agg-groupconcat-06',
  ],
  "Oxigraph's BNODE(text) gives the same node in every solution": ['sparql11/functions/bnode01'],
  'In Oxigraph a path of length zero matches only terms that are in the graph': [
    'sparql11/property-path/zero_or_more_set_end',
    'sparql11/property-path/zero_or_more_set_start',
    'sparql11/property-path/zero_or_one_set_end',
    'sparql11/property-path/zero_or_one_set_start',
  ],
  'The syntax is accepted, but the query is also run, and its made-up function is refused': [
    'sparql10/syntax-sparql1/syntax-expr-05',
    'sparql10/syntax-sparql1/syntax-order-05',
    'sparql10/syntax-sparql1/syntax-order-06',
    'sparql10/syntax-sparql2/syntax-function-01',
    'sparql10/syntax-sparql2/syntax-function-02',
    'sparql10/syntax-sparql2/syntax-function-03',
    'sparql10/syntax-sparql2/syntax-function-04',
    'sparql11/syntax-query/test_4',
  ],
  'Oxigraph reads ?x<?a&&?b>?y as two comparisons, where the grammar sees an IRI': [
    'sparql10/syntax-sparql3/syn-bad-26',
  ],
};

export const KNOWN_FAILURES: Record<string, string> = Object.fromEntries(
  Object.entries(REASONS).flatMap(([reason, names]) => names.map((name) => [name, reason])),
);
