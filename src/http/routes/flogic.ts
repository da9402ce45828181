import type { z } from 'zod';
import { FLogicRequest } from '../../api/flogic.js';
import { validate } from '../../api/validate.js';
import { answerOptionsOf } from '../asker.js';
import type { Call, Route } from '../route.js';
import { route } from '../route.js';
import { ANSWER_TYPES, sendAnswer } from '../send-answer.js';

const FORM = 'application/x-www-form-urlencoded';
const SPARQL = 'application/sparql-query';

async function answer(
  call: Call,
  { query, ontology, show, ...choice }: z.infer<typeof FLogicRequest>,
): Promise<void> {
  const sparql = await call.loom.flogic.toSparql(query, ontology || undefined);
  if (show === 'sparql') call.response.type(SPARQL).send(sparql);
  else await sendAnswer(call, await call.loom.sparql.query(sparql, answerOptionsOf(call, choice)));
}

export const FLOGIC_ROUTES: readonly Route[] = [
  route({
    method: 'GET',
    path: '/flogic',
    summary: 'The answer to an F-logic query, or the SPARQL that it compiles to',
    access: 'anyone',
    query: FLogicRequest,
    produces: [...ANSWER_TYPES, SPARQL],
    handle: (call) => answer(call, call.query),
  }),
  route({
    method: 'POST',
    path: '/flogic',
    summary: 'The same, with the parameters in a form, or the query alone as text',
    access: 'anyone',
    query: FLogicRequest.partial(),
    consumes: [FORM, 'text/plain'],
    produces: [...ANSWER_TYPES, SPARQL],
    handle(call) {
      const form = new URLSearchParams(call.text);
      const posted =
        call.mediaType === FORM && form.has('query') ? Object.fromEntries(form) : { query: call.text };
      return answer(
        call,
        validate(FLogicRequest, { ...call.query, ...(call.text && posted) }, 'The request'),
      );
    },
  }),
];
