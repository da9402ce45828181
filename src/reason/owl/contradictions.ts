/**
 * The OWL 2 RL/RDF rules whose conclusion is "false". They are checked when somebody asks and conclude
 * nothing, so a contradiction costs no time before then and changes no other answer.
 */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { shortForm } from '../../rdf/short-form.js';
import type { Term } from '../../rdf/term.js';
import { owl, rdf } from '../../rdf/vocabulary.js';
import type { Engine } from '../engine/engine.js';
import { FactView } from '../engine/fact-view.js';
import type { Binding, Pattern, Variable } from '../engine/rule.js';
import { patterns } from '../engine/rule.js';
import { hasKnownValue, isOutside, KNOWN_DATATYPES, numberOf, valueKey } from './datatypes.js';
import { KEYED_BY } from './keys.js';
import { groundsOf } from './proof.js';

export interface Finding {
  /** The rule's name. */
  readonly rule: string;
  readonly message: string;
  /** The facts and axioms that cannot all be true. */
  readonly rows: readonly number[];
}

type Test = (value: Binding) => boolean;

const DISJOINT_CLASSES = '?x belongs to both ?c and ?d, which are disjoint.';
const DENIAL = '?n owl:assertionProperty ?p, ?n owl:sourceIndividual ?x';
const DENIED = '?x has the ?p ?y, which an axiom denies.';

const CHECKS: readonly (readonly [rule: string, body: string, message: string, test?: Test])[] = [
  [
    'eq-diff1',
    '?x owl:differentFrom ?y, ?x owl:sameAs ?y',
    '?x and ?y are both the same and different.',
    (value) => value('?x') !== value('?y'),
  ],
  ['eq-diff1', '?x owl:differentFrom ?x', '?x is said to differ from itself.'],
  ['prp-irp', '?p a owl:IrreflexiveProperty, ?x ?p ?x', '?x cannot be its own ?p.'],
  ['prp-asyp', '?p a owl:AsymmetricProperty, ?x ?p ?y, ?y ?p ?x', "?x and ?y cannot be each other's ?p."],
  [
    'prp-pdw',
    '?p owl:propertyDisjointWith ?q, ?x ?p ?y, ?x ?q ?y',
    '?x has ?y as both ?p and ?q, which are disjoint.',
  ],
  ['prp-npa1', `${DENIAL}, ?n owl:targetIndividual ?y, ?x ?p ?y`, DENIED],
  [
    'prp-npa2',
    `${DENIAL}, ?n owl:targetValue ?z, ?x ?p ?y`,
    DENIED,
    (value) => valueKey(value('?y')) === valueKey(value('?z')),
  ],
  ['cls-nothing2', '?x a owl:Nothing', '?x belongs to a class that can have no members.'],
  ['cls-com', '?c owl:complementOf ?d, ?x a ?c, ?x a ?d', DISJOINT_CLASSES],
  ['cax-dw', '?c owl:disjointWith ?d, ?x a ?c, ?x a ?d', DISJOINT_CLASSES],
];

/** Lists whose members exclude each other: the axiom, what a member holds, and what is said of a clash. */
const EXCLUSIVE_LISTS: readonly (readonly [
  rule: string,
  axiom: string,
  holds: (member: Term) => Pattern,
  message: string,
])[] = [
  [
    'cax-adc',
    '?n a owl:AllDisjointClasses, ?n owl:members ?list',
    (member) => ['?x', rdf('type'), member],
    '?x belongs to the disjoint classes',
  ],
  [
    'prp-adp',
    '?n a owl:AllDisjointProperties, ?n owl:members ?list',
    (member) => ['?x', member, '?y'],
    '?x has ?y for the disjoint properties',
  ],
];

const DIFFERENT_LISTS = [
  ['eq-diff2', '?n a owl:AllDifferent, ?n owl:members ?list'],
  ['eq-diff3', '?n a owl:AllDifferent, ?n owl:distinctMembers ?list'],
] as const;

/** A message names this many values, and its proof all of them. */
const NAMED_VALUES = 3;

export function findContradictions(engine: Engine): Finding[] {
  const view = new FactView(engine);
  const findings = [
    ...CHECKS.flatMap(([rule, body, message, test]) => check(view, rule, patterns([body]), message, test)),
    ...outsideDatatypes(view),
    ...forbiddenValues(view),
    ...exclusiveMembers(view),
    ...sameButDifferent(view),
    ...severalValues(engine, view),
  ];
  // A symmetric rule matches the same facts twice.
  const keyOf = ({ rows }: Finding): string => rows.toSorted((one, other) => one - other).join();
  return [...new Map(findings.map((finding) => [keyOf(finding), finding])).values()];
}

function check(
  view: FactView,
  rule: string,
  body: readonly Pattern[],
  message: string,
  test?: Test,
): Finding[] {
  const findings: Finding[] = [];
  view.match(body, (value, rows) => {
    if (!test || test(value)) findings.push({ rule, message: fill(message, value), rows: [...rows] });
  });
  return findings;
}

function fill(message: string, value: Binding): string {
  return message.replace(/\?[a-z]\b/g, (variable) => shortForm(value(variable as Variable)));
}

function outsideDatatypes(view: FactView): Finding[] {
  return KNOWN_DATATYPES.flatMap((datatype) => {
    const test: Test = (value) => isOutside(value('?y'), datatype);
    const misfit = `not a value of ${shortForm(datatype)}.`;
    return [
      ...check(
        view,
        'dt-not-type',
        patterns`?p rdfs:range ${datatype}, ?x ?p ?y`,
        `The ?p of ?x is ?y, which is ${misfit}`,
        test,
      ),
      ...check(view, 'dt-not-type', patterns`?y a ${datatype}`, `?y is ${misfit}`, test),
    ];
  });
}

/** Restrictions to at most no values. */
function forbiddenValues(view: FactView): Finding[] {
  const findings: Finding[][] = [];
  const forbid = (rule: string, value: Binding, axioms: readonly number[], filler: Term): void => {
    if (numberOf(value('?n')) !== 0) return;
    const body = patterns`?x a ${value('?c')}, ?x ${value('?p')} ?y`;
    if (filler !== owl('Thing')) body.push(['?y', rdf('type'), filler]);
    const found = check(view, rule, body, '?x has the value ?y where it may have none.');
    findings.push(found.map((finding) => ({ ...finding, rows: [...finding.rows, ...axioms] })));
  };
  view.match(patterns`?c owl:maxCardinality ?n, ?c owl:onProperty ?p`, (value, rows) =>
    forbid('cls-maxc1', value, rows, owl('Thing')),
  );
  view.match(
    patterns`?c owl:maxQualifiedCardinality ?n, ?c owl:onProperty ?p, ?c owl:onClass ?d`,
    (value, rows) =>
      forbid(value('?d') === owl('Thing') ? 'cls-maxqc2' : 'cls-maxqc1', value, rows, value('?d')),
  );
  return findings.flat();
}

/** Groups by what the members hold, since trying all pairs of members would be quadratic. */
function exclusiveMembers(view: FactView): Finding[] {
  const findings: Finding[] = [];
  for (const [rule, axiom, holds, message] of EXCLUSIVE_LISTS) {
    view.match(patterns([axiom]), (value, axioms) => {
      const holders = new Map<string, { start: string; members: Term[]; rows: number[] }>();
      for (const member of view.listAt(value('?list'))?.items ?? []) {
        const pattern = holds(member);
        view.match([pattern], (held, [row]) => {
          const key = pattern.includes('?y') ? `${held('?x')} ${valueKey(held('?y'))}` : held('?x');
          const holder = getOrInsert(holders, key, () => ({
            start: fill(message, held),
            members: [],
            rows: [],
          }));
          holder.members.push(member);
          holder.rows.push(row!);
        });
      }
      for (const { start, members, rows } of holders.values()) {
        if (members.length > 1) {
          findings.push({ rule, message: `${start} ${inWords(members)}.`, rows: [...rows, ...axioms] });
        }
      }
    });
  }
  return findings;
}

function sameButDifferent(view: FactView): Finding[] {
  const findings: Finding[] = [];
  for (const [rule, axiom] of DIFFERENT_LISTS) {
    view.match(patterns([axiom]), (value, axioms) => {
      const earlier = new Set<Term>();
      const report = (members: readonly Term[], rows: readonly number[]): void => {
        findings.push({
          rule,
          message: `${inWords(members)} are both the same and different.`,
          rows: [...rows, ...axioms],
        });
      };
      for (const member of view.listAt(value('?list'))?.items ?? []) {
        if (earlier.has(member)) report([member, member], []);
        view.match(patterns`${member} owl:sameAs ?y`, (same, rows) => {
          if (earlier.has(same('?y'))) report([member, same('?y')], rows);
        });
        earlier.add(member);
      }
    });
  }
  return findings;
}

/** Literals in one key's group would have to be equal. */
function severalValues(engine: Engine, view: FactView): Finding[] {
  const groups = new Map<Term, { values: Map<string, Term>; rows: number[] }>();
  view.match([['?x', KEYED_BY, '?group']], (value, [row]) => {
    if (!hasKnownValue(value('?x'))) return;
    const group = getOrInsert(groups, value('?group'), () => ({ values: new Map(), rows: [] }));
    group.values.set(valueKey(value('?x')), value('?x'));
    group.rows.push(row!);
  });
  return [...groups.values()]
    .filter(({ values }) => values.size > 1)
    .map(({ values, rows }) => {
      const links = rows
        .flatMap((row) => engine.supports.premisesOf(row))
        .map((row) => engine.table.tripleAt(row));
      const [subject, property] = links.find((triple) => hasKnownValue(triple[2])) ?? links[0]!;
      return {
        rule: engine.ruleOf(rows[0]!)!.name,
        message: `${shortForm(subject)} may have one ${shortForm(property)}, but has ${inWords([...values.values()].sort())}.`,
        rows: [...new Set(rows.flatMap((row) => groundsOf(engine, row)))],
      };
    });
}

function inWords(terms: readonly Term[]): string {
  const more = terms.length > NAMED_VALUES ? [`${terms.length - NAMED_VALUES} more`] : [];
  return new Intl.ListFormat('en-GB').format([
    ...terms.slice(0, NAMED_VALUES).map((term) => shortForm(term)),
    ...more,
  ]);
}
