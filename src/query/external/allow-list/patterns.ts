/**
 * The patterns on the allow-list: triples, then OPTIONAL triples that hang on those alone, with BIND and FILTER.
 * An OPTIONAL or a BIND is looked into only once something uses it, and the others can be left out.
 */

import type { Expression, Pattern, PatternGroup } from '@traqula/rules-sparql-1-2';
import type { Term } from '../../../rdf/term.js';
import { isLiteral } from '../../../rdf/term.js';
import { variablesIn } from '../../nodes.js';
import { inScope } from '../../scope.js';
import type { Slot } from '../query-terms.js';
import { demandOf, slotOf, triplesOf } from '../query-terms.js';
import type { Reader } from '../reader.js';
import { NOTES, OUR_GRAPHS, toStored } from '../stored-terms.js';
import { matches, NotListed, requireListed } from './conditions.js';
import type { Scope, Stored } from './expressions.js';
import type { Order } from './orders.js';
import { ORDERS, TEXTS } from './orders.js';

/** Triple patterns, written for the server. */
interface Block {
  readonly text: string;
  readonly names: ReadonlySet<string>;
  /** Those that stand where no literal can. */
  readonly resources: ReadonlySet<string>;
  /** Those by which a lookup is far quicker than a scan: subjects, and the objects of any property. */
  readonly entries: ReadonlySet<string | undefined>;
}

export class Patterns implements Scope {
  readonly filters: Expression[] = [];
  /** The FROM clauses. */
  readonly dataset: string;
  readonly #required: Block;
  /** The OPTIONALs and BINDs, in order. */
  readonly #extras: Pattern[] = [];
  readonly #used = new Map<Pattern, Block>();
  readonly #variables = new Map<string, string>();
  readonly #orders = new Map<string, Promise<Order>>();

  constructor(
    where: PatternGroup,
    graphs: ReadonlySet<Term>,
    private readonly reader: Reader,
  ) {
    const required: Pattern[] = [];
    for (const pattern of where.patterns) {
      if (pattern.subType === 'filter') this.filters.push(pattern.expression);
      else if (pattern.subType === 'optional' || pattern.subType === 'bind') this.#extras.push(pattern);
      else requireListed(this.#extras.length === 0 && required.push(pattern));
    }
    this.#required = this.#blockOf(required);
    requireListed(graphs.size > 0 && this.#required.names.size > 0);
    // The server would scan for these terms, where the gatherer looks them up.
    requireListed(!this.filters.some((test) => this.#required.entries.has(demandOf(test)?.name ?? '')));
    this.dataset = Array.from(graphs, (graph) => `FROM ${toStored(graph)}`).join(' ');
  }

  /** The variables that every solution binds. */
  get certain(): string[] {
    return [...this.#required.names];
  }

  /** With the OPTIONALs that have been used. */
  get text(): string {
    return [
      this.#required.text,
      ...Array.from(this.#used.values(), ({ text }) => `OPTIONAL { ${text} }`),
    ].join('\n');
  }

  useAll(): void {
    for (const pattern of this.#extras) if (pattern.subType === 'optional') this.#use(pattern);
  }

  resolve(name: string, before = this.#extras.length): ReturnType<Scope['resolve']> {
    if (this.#required.names.has(name)) return this.#stored(name, this.#required);
    const [source, ...rivals] = this.#extras
      .slice(0, before)
      .filter((pattern) => inScope([pattern]).includes(name));
    if (!source) return undefined;
    requireListed(rivals.length === 0);
    if (source.subType !== 'bind') return this.#stored(name, this.#use(source));
    const scope = { resolve: (inner: string) => this.resolve(inner, this.#extras.indexOf(source)) };
    return { expression: source.expression, scope };
  }

  /** Whether a variable is bound in all or in none of the solutions that agree on some others. */
  isSettledBy(name: string, keys: readonly string[]): boolean {
    const block = this.#usedBlockWith(name);
    return (
      block !== undefined && this.certain.every((other) => !block.names.has(other) || keys.includes(other))
    );
  }

  /** Whether a variable's value comes from no OPTIONAL that has been used. */
  isApart(name: string, before = this.#extras.length): boolean {
    if (this.#required.names.has(name)) return true;
    if (this.#usedBlockWith(name)) return false;
    return this.#extras.slice(0, before).every((pattern, place) => {
      if (pattern.subType !== 'bind' || pattern.variable.value !== name) return true;
      return variablesIn(pattern.expression).every((other) => this.isApart(other, place));
    });
  }

  #usedBlockWith(name: string): Block | undefined {
    return [...this.#used.values()].find(({ names }) => names.has(name));
  }

  #use(optional: Pattern): Block {
    const { patterns } = optional as PatternGroup;
    requireListed(patterns.every(({ subType }) => subType === 'bgp'));
    const block = this.#used.get(optional) ?? this.#blockOf(patterns);
    const fresh = [...block.names].filter((name) => !this.#required.names.has(name));
    requireListed(fresh.length > 0 && fresh.length < block.names.size);
    for (const other of this.#extras.filter((pattern) => pattern !== optional)) {
      const names = variablesIn(other.subType === 'bind' ? other.variable : other);
      requireListed(!names.some((name) => fresh.includes(name)));
    }
    this.#used.set(optional, block);
    return block;
  }

  #blockOf(patterns: readonly Pattern[]): Block {
    const [names, resources] = [new Set<string>(), new Set<string>()];
    const entries = new Set<string | undefined>();
    const write = (slot: Slot, isResource: boolean): string => {
      if (slot.name === undefined) {
        requireListed(!isResource || !isLiteral(slot.term));
        return toStored(slot.term);
      }
      names.add(slot.name);
      if (isResource) resources.add(slot.name);
      return this.#variableFor(slot.name);
    };
    const triplesIn = (pattern: Pattern, graph?: string): string[] => {
      requireListed(pattern.subType === 'bgp' && pattern.triples.every(isPlainTriple));
      return triplesOf(pattern).map(({ subject, predicate, object }) => {
        requireListed(!('path' in predicate));
        entries.add(subject.name).add(graph);
        if (predicate.name) entries.add(object.name);
        const own = [subject.name, predicate.name, object.name, graph].filter((name) => name !== undefined);
        // Virtuoso ignores that a variable stands twice in one quad.
        requireListed(own.length > 0 && new Set(own).size === own.length);
        return `${write(subject, true)} ${write(predicate, true)} ${write(object, false)} .`;
      });
    };
    const lines = patterns.flatMap((pattern) => {
      if (pattern.subType !== 'graph') return triplesIn(pattern);
      requireListed(pattern.name.subType === 'variable' && pattern.patterns.length > 0);
      const graph = write(slotOf(pattern.name), true);
      const triples = pattern.patterns.flatMap((inner) => triplesIn(inner, pattern.name.value)).join(' ');
      return `GRAPH ${graph} { ${triples} } FILTER STRSTARTS(STR(${graph}), "${OUR_GRAPHS}")`;
    });
    return { text: lines.join('\n'), names, resources, entries };
  }

  #variableFor(name: string): string {
    if (!this.#variables.has(name)) this.#variables.set(name, `?v${this.#variables.size}`);
    return this.#variables.get(name)!;
  }

  #stored(name: string, block: Block): Stored {
    const variable = this.#variableFor(name);
    const isResource = block.resources.has(name);
    const isRequired = block === this.#required;
    const isEver = async (condition: string): Promise<boolean> => {
      const where = `${this.#required.text} ${isRequired ? '' : block.text} ${condition}`;
      const rows = await this.reader.trySelect(`SELECT ${variable} ${this.dataset} { ${where} } LIMIT 1`);
      return rows?.length !== 0;
    };
    const findOrder = async (): Promise<Order> => {
      for (const order of ORDERS) {
        if (!(await isEver(`FILTER(!${matches(`STR(${variable})`, order.pattern)})`))) return order;
      }
      throw new NotListed();
    };
    return {
      variable,
      isBound: isRequired || `BOUND(${variable})`,
      isResource,
      order: async () => {
        if (!isResource && !this.#orders.has(name)) this.#orders.set(name, findOrder());
        return this.#orders.get(name) ?? TEXTS;
      },
      requireUnshortened: async () =>
        requireListed(!(await isEver(`GRAPH ?notes { ?note ${NOTES} ${variable} }`))),
    };
  }
}

/** Not one of SPARQL 1.2's, which are about other triples. */
function isPlainTriple(triple: object): boolean {
  return !/"subType":"(?:triple|reifiedTriple)"|"annotations":\[[^\]]/.test(JSON.stringify(triple));
}
