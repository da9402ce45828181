import { Problem } from '../../problems/problem.js';
import { valueOf } from '../../rdf/term.js';
import { readTable } from '../answers.js';
import { givesGraph } from '../engine.js';
import type { Answer, AnswerOptions, QueryOptions, Sparql } from '../sparql.js';
import { generateQuery } from '../syntax.js';
import type { QueryTree } from '../syntax.js';
import type { Template, TemplateValues } from './template.js';
import { MAX_COUNT, textOf } from './template.js';
import { countingOf, pageOf, probePast, withoutSlice } from './tree.js';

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
    values: TemplateValues,
  ) {
    const filled = template.fill(values);
    // A yes or no has no second page, where it would turn into a no.
    const pagination = filled.subType === 'ask' ? undefined : template.decorators.pagination;
    const asked = this.takes('page') ? '1' : textOf(values, 'page') || '1';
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
    const { transform } = this.template;
    const { body } = await this.answer({
      ...options,
      format: givesGraph(this.query.subType) ? 'jsonld' : 'json',
    });
    return transform ? transform(readTable(body).rows) : JSON.parse(body.toString());
  }

  /** The rows on all pages; of a graph, the solutions that it is made of. */
  async count(options?: QueryOptions): Promise<number> {
    const { rows } = await this.sparql.select(countingOf(this.#whole), options);
    return Number(valueOf(rows[0]!.___count!));
  }

  /** Costs a query, unless this page has been answered and was not full. */
  async hasNextPage(options?: QueryOptions): Promise<boolean> {
    if (this.page === undefined || this.#isKnownToBeLast) return false;
    const { rows } = await this.sparql.select(probePast(this.query, this.page * this.#pageSize), options);
    return rows.length > 0;
  }
}
