/** One answer, as a table, a chart or a graph, with its downloads. */

import type { VNode } from 'preact';
import type { AnswerFormat } from '../../api/sparql.js';
import { hrefWith, useAddress } from '../address.js';
import { withQuery } from '../api.js';
import { Code, Pager } from '../components/page.js';
import { Await, Empty } from '../components/states.js';
import { formatCount } from '../format.js';
import type { Loaded } from '../use-loaded.js';
import { useLoaded } from '../use-loaded.js';
import { ask } from './answer.js';
import type { Answer, Question, Rows } from './answer.js';
import { BarChart, countColumnOf } from './bar-chart.js';
import { GraphPicture } from './graph-picture.js';
import { ResultTable } from './result-table.js';

const DOWNLOADS: Record<
  Rows['kind'],
  readonly (readonly [title: string, format: AnswerFormat, extension: string])[]
> = {
  rows: [
    ['CSV', 'spreadsheet', 'csv'],
    ['JSON', 'json', 'json'],
    ['XML', 'xml', 'xml'],
  ],
  triples: [
    ['Turtle', 'turtle', 'ttl'],
    ['JSON-LD', 'jsonld', 'jsonld'],
    ['N-Triples', 'ntriples', 'nt'],
  ],
};

export function AnswerTo({ question }: { question: Question }): VNode {
  return <Results question={question} answer={useLoaded((signal) => ask(question, signal), [question])} />;
}

export function Results({
  question,
  answer,
}: {
  question: Question;
  answer: Loaded<Answer | undefined>;
}): VNode {
  const page = Number(question.parameters.page ?? 1);
  const hrefOfPage = (number: number): string => hrefWith({ page: number, from: undefined });
  return (
    <section class="results" aria-label="Answer">
      <Await loaded={answer}>
        {(value) => (
          <>
            {value.kind === 'truth' && <p class="truth">{value.value ? 'Yes' : 'No'}</p>}
            {value.kind === 'json' && <Code>{value.text}</Code>}
            {'rows' in value && <RowViews question={question} answer={value} />}
            <Pager previous={page > 1 && hrefOfPage(page - 1)} next={value.hasMore && hrefOfPage(page + 1)}>
              Part {page} of the answer
            </Pager>
          </>
        )}
      </Await>
    </section>
  );
}

function RowViews({ question, answer }: { question: Question; answer: Rows }): VNode {
  const { as } = useAddress().parameters;
  if (answer.rows.length === 0) return <Empty>Nothing in the knowledge base matches.</Empty>;

  const isTriples =
    answer.kind === 'triples' || /^(?:s p o|subject predicate object)$/.test(answer.columns.join(' '));
  const views = new Map([['table', () => <ResultTable {...answer} />]]);
  if (isTriples && answer.rows.every((row) => row.every(Boolean))) {
    views.set('graph', () => <GraphPicture triples={answer.rows} />);
  } else if (countColumnOf(answer) !== undefined) views.set('chart', () => <BarChart answer={answer} />);
  const chosen = as && views.has(as) ? as : 'table';

  return (
    <>
      <div class="toolbar">
        <strong role="status">
          {formatCount(answer.rows.length, answer.kind === 'rows' ? 'row' : 'triple')}
        </strong>
        {views.size > 1 && (
          <nav class="switch" aria-label="Show as">
            {[...views.keys()].map((view) => (
              <a href={hrefWith({ as: view })} aria-current={view === chosen}>
                {view}
              </a>
            ))}
          </nav>
        )}
        <span class="downloads">
          Download
          {DOWNLOADS[answer.kind].map(([title, format, extension]) => (
            <a
              href={withQuery(question.path, { ...question.parameters, format })}
              download={`answer.${extension}`}
            >
              {title}
            </a>
          ))}
        </span>
      </div>
      {views.get(chosen)!()}
    </>
  );
}
