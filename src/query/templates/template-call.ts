import type { Emptiness } from '../../api/sparql.js';
import { Problem } from '../../problems/problem.js';
import { valueOf } from '../../rdf/term.js';
import { readTable } from '../answers.js';
import { givesGraph } from '../engine.js';
import type { Answer, AnswerOptions, QueryOptions, Sparql } from '../sparql.js';
import { generateQuery } from '../syntax.js';
import type { QueryTree } from '../syntax.js';
import type { Template } from './template.js';
import { MAX_COUNT } from './template.js';
import { countingOf, pageOf, probePast, withoutSlice } from './tree.js';
import type { TemplateValues } from './values.js';
import { valuesFor } from './values.js';
import { whyNoAnswer } from './why-empty.js';

/** A template with its values in place. */
export class TemplateCall {
  readonly query: QueryTree;
  /** Nothing for a template without pagination, and when all pages are asked for. */
  readonly page: number | undefined;
  readonly #whole: QueryTree;
  readonly #pageSize: number;
  #isKnownToBeLast = false;

  constructor(
    private readonly sparql: Sparql,
    private readonly template: Template,
    private readonly values: TemplateValues,
  ) {
    const filled = template.fill(values);
    // A yes or no has no second page, where it would turn into a no.
    const pagination = filled.subType === 'ask' ? undefined : template.decorators.pagination;
    const asked = this.takes('page') ? '1' : String(valuesFor(values, { name: 'page' })[0] ?? 1);
    const [size, page] = asked === 'all' ? [undefined, '1'] : [pagination, asked];
    this.#whole = pagination ? withoutSlice(filled) : filled;
    this.#pageSize = size ?? 0;
    if (!/^0*[1-9]\d*$/.test(page) || (Number(page) - 1) * this.#pageSize > MAX_COUNT) {
      throw new Problem(
        'invalid',
        'The parameter "page" must be the number of a page, counting from 1, or "all".',
        {
          parameter: 'page',
        },
      );
    }
    if (!size && Number(page) > 1) {
      throw new Problem('invalid', 'This template has no pagination, so leave "page" out.', {
        parameter: 'page',
      });
    }
    this.page = size && Number(page);
    this.query = size ? pageOf(filled, size, Number(page)) : this.#whole;
  }

  get transforms(): boolean {
    return this.template.transform !== undefined;
  }

  /** Whether the template has a parameter of this name. */
  takes(name: string): boolean {
    return this.template.parameters.some((parameter) => parameter.name === name);
  }

  toSparql(): string {
    return generateQuery(this.query);
  }

  /** The answer in any format, without the template's `transform`. */
  async answer(options?: AnswerOptions): Promise<Answer> {
    const answer = await this.sparql.query(this.query, options);
    if (this.page !== undefined && this.query.subType === 'select') {
      this.#isKnownToBeLast = answer.rowCount < this.#pageSize;
    }
    return answer;
  }

  /** The rows in the shape of the template's `transform`; without one, SPARQL JSON results or JSON-LD. */
  async json(options?: QueryOptions): Promise<unknown> {
    const format = givesGraph(this.query.subType) ? 'jsonld' : 'json';
    return this.shape((await this.answer({ ...options, format })).body);
  }

  /** What `json` makes of an answer in that format. */
  shape(body: Buffer): unknown {
    const { transform } = this.template;
    return transform ? transform(readTable(body).rows) : JSON.parse(body.toString());
  }

  /** The rows on all pages; of a graph, the solutions that it is made of. */
  async count(options?: QueryOptions): Promise<number> {
    const { rows } = await this.sparql.select(countingOf(this.#whole), options);
    return Number(valueOf(rows[0]!.___count!));
  }

  /** Why this page has no rows. It has no `reason` if there are some. */
  async whyEmpty(options?: QueryOptions): Promise<Emptiness> {
    const count = await this.count(options);
    if (count === 0) return whyNoAnswer(this.sparql, this.template, this.values, options);
    const last = this.page === undefined ? undefined : Math.ceil(count / this.#pageSize);
    if (last === undefined || this.page! <= last) return {};
    return { reason: `There is no page ${this.page}. The last is page ${last}.`, cause: 'page' };
  }

  /** Costs a query, unless this page has been answered and was not full. */
  async hasNextPage(options?: QueryOptions): Promise<boolean> {
    if (this.page === undefined || this.#isKnownToBeLast) return false;
    const { rows } = await this.sparql.select(probePast(this.query, this.page * this.#pageSize), options);
    return rows.length > 0;
  }
}
