/** A template's whole answer, though the server may give it in pages. */

import type { VNode } from 'preact';
import type { Emptiness } from '../../api/sparql.js';
import type { TemplateView } from '../../api/templates.js';
import { hrefWith, useAddress } from '../address.js';
import type { Parameters } from '../api.js';
import { get, inPath } from '../api.js';
import { useOffset } from '../components/pager.js';
import { useLayers } from '../guesses.js';
import type { Answer, Question } from '../results/answer.js';
import { ask } from '../results/answer.js';
import { Results } from '../results/results.js';
import { useLoaded } from '../use-loaded.js';

/** A longer answer is fetched page by page. */
const MAX_FETCHED_WHOLE = 20_000;

interface Props {
  readonly template: TemplateView;
  readonly values: Parameters;
}

/** The request for all the rows. A template's own parameter may be called `layers`, or without pagination `page`. */
export function useQuestion({ template, values }: Props): Question {
  const parameters = { layers: useLayers(), ...(template.pageSize && { page: 'all' }), ...values };
  return { path: `api/templates/${inPath(template.name)}`, parameters };
}

export function TemplateAnswer(props: Props): VNode {
  const { pageSize: size, form } = props.template;
  const question = useQuestion(props);
  const offset = useOffset();
  const canCount = size && form === 'select' && !('show' in props.values);
  const counted = useLoaded(
    async (signal) =>
      canCount
        ? get<{ count: number }>(question.path, { ...question.parameters, show: 'count' }, signal)
        : { count: 0 },
    [question],
  );
  const total = counted.value?.count;
  const page = total && total > MAX_FETCHED_WHOLE ? 1 + Math.floor(offset / size!) : undefined;
  const answer = useLoaded(
    async (signal): Promise<Answer | undefined> => {
      if (total === undefined) return undefined;
      if (!page) return ask(question, signal);
      const part = await ask({ ...question, parameters: { ...question.parameters, page } }, signal);
      return 'rows' in part ? { ...part, part: { size: size!, total } } : part;
    },
    [question, total, page],
  );

  const error = counted.error ?? answer.error;
  const fault = (error as { position?: NameFault } | undefined)?.position;
  if (fault?.candidates ?? fault?.near?.length) return <ThingChoice {...fault} />;
  return (
    <Results
      plain
      question={question}
      answer={counted.error ? { error, reload: counted.reload } : answer}
      whyEmpty={<EmptyingValue {...props} question={question} />}
    />
  );
}

/** What the server's refusal says of a name: the things that share it, or else those whose name is like it. */
interface NameFault {
  readonly parameter: string;
  readonly value: string;
  readonly candidates?: readonly Thing[];
  readonly near?: readonly Thing[];
}

interface Thing {
  readonly iri: string;
  readonly label?: string;
}

function ThingChoice({ parameter, value, candidates, near }: NameFault): VNode {
  const given = useAddress().lists[`_${parameter}`] ?? [];
  const hrefFor = (address: string): string =>
    hrefWith({ [`_${parameter}`]: given.map((each) => (each === value ? address : each)) });
  return (
    <div class="notice">
      <p>
        {candidates
          ? 'Several things have this name. Which do you mean?'
          : `Nothing is called “${value}”. Did you mean:`}
      </p>
      <ul class="plain">
        {(candidates ?? near)!.map(({ iri: address, label }) => (
          <li>
            <a href={hrefFor(address)}>{label ?? address}</a> <small class="message">{address}</small>
          </li>
        ))}
      </ul>
    </div>
  );
}

function EmptyingValue({ template, question }: Props & { question: Question }): VNode | null {
  const { path, parameters } = question;
  const ownsShow = template.parameters.some(({ name }) => name === 'show');
  const { reason, parameter } =
    useLoaded(
      async (signal): Promise<Emptiness> =>
        ownsShow ? {} : get<Emptiness>(path, { ...parameters, show: 'why' }, signal),
      [question],
    ).value ?? {};
  const isOptional = template.parameters.some(({ name, required }) => name === parameter && !required);
  return reason ? (
    <p>
      {reason} {isOptional && <a href={hrefWith({ [`_${parameter}`]: undefined })}>Ask without it</a>}
    </p>
  ) : null;
}
