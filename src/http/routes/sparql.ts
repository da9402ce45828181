/** The SPARQL 1.1 Protocol and the read side of the Graph Store Protocol. */

import { parse } from 'node:querystring';
import { text as collect } from 'node:stream/consumers';
import {
  Emptiness,
  EmptinessRequest,
  GRAPH_MEDIA_TYPES,
  GraphChoice,
  ProtocolParameters,
  Summary,
  SummaryChoice,
  updateRefusal,
} from '../../api/sparql.js';
import { validate } from '../../api/validate.js';
import { Problem } from '../../problems/problem.js';
import type { RdfMediaType } from '../../rdf/formats.js';
import { parseLayers } from '../../rdf/layers.js';
import { holdsGraphs, writeRdf } from '../../rdf/write.js';
import { chooseFormat } from '../answer-format.js';
import { answerOptionsOf, askedBy } from '../asker.js';
import type { Call, Route } from '../route.js';
import { route } from '../route.js';
import { ANSWER_TYPES, sendAnswer } from '../send-answer.js';
import { describeService } from '../service-description.js';

const FORM = 'application/x-www-form-urlencoded';
const DIRECT = 'application/sparql-query';

export const SPARQL_ROUTES: readonly Route[] = [
  route({
    method: 'GET',
    path: '/sparql',
    summary: 'Answer a SPARQL query, or describe the service',
    access: 'anyone',
    query: ProtocolParameters,
    produces: ANSWER_TYPES,
    handle: (call) =>
      call.query.query === undefined && call.query.update === undefined
        ? sendDescription(call, call.query.format)
        : answer(call, call.query),
  }),
  route({
    method: 'POST',
    path: '/sparql',
    summary: 'Answer a SPARQL query that is sent as a form or as the body',
    access: 'anyone',
    query: ProtocolParameters,
    consumes: [FORM, DIRECT],
    produces: ANSWER_TYPES,
    handle: (call) => answer(call, postedParameters(call)),
  }),
  route({
    method: 'GET',
    path: '/graph-store',
    summary: 'One named graph, or the default graph',
    access: 'anyone',
    query: GraphChoice,
    produces: Object.values(GRAPH_MEDIA_TYPES),
    async handle(call) {
      const { graph, default: isDefault, format, layers } = call.query;
      if ((graph === undefined) === (isDefault === undefined)) {
        throw new Problem('invalid', 'Choose a graph with either ?graph=IRI or ?default.');
      }
      await (graph === undefined
        ? sendDefaultGraph(call, format, layers)
        : sendNamedGraph(call, graph, format));
    },
  }),
  route({
    method: 'GET',
    path: '/api/summary',
    summary: 'The classes and properties in use, with their counts and labels',
    access: 'anyone',
    query: SummaryChoice,
    reply: Summary,
    handle: (call) =>
      call.loom.sparql.summary({ ...askedBy(call, call.query.layers), limit: call.query.limit }),
  }),
  route({
    method: 'GET',
    path: '/api/why-empty',
    summary: 'Which condition leaves a SPARQL query without an answer',
    access: 'anyone',
    query: EmptinessRequest,
    reply: Emptiness,
    handle: (call) => call.loom.sparql.whyEmpty(call.query.query, askedBy(call, call.query.layers)),
  }),
];

function postedParameters({ mediaType, text, query, request }: Call<ProtocolParameters>): ProtocolParameters {
  if (/charset="?utf-?(?:16|32)/i.test(request.headers['content-type'] ?? '')) {
    throw new Problem('unsupported-media-type', 'The SPARQL Protocol asks for UTF-8. Encode the query so.');
  }
  if (mediaType === DIRECT) return { ...query, query: text };
  if (mediaType === FORM) return validate(ProtocolParameters, { ...query, ...parse(text) }, 'The form');
  if (mediaType === 'application/sparql-update') throw updateRefusal();
  throw new Problem('unsupported-media-type', `Send the query with the Content-Type ${DIRECT} or ${FORM}.`);
}

async function answer(call: Call, parameters: ProtocolParameters): Promise<void> {
  const { query, update } = parameters;
  if (update !== undefined) throw updateRefusal();
  if (query === undefined) throw new Problem('invalid', 'The parameter "query" is missing.');
  const defaultGraphs = graphsOf(parameters['default-graph-uri']);
  const namedGraphs = graphsOf(parameters['named-graph-uri']);
  const dataset = defaultGraphs.length + namedGraphs.length > 0 ? { defaultGraphs, namedGraphs } : undefined;
  const options = { ...answerOptionsOf(call, parameters), dataset, base: call.urlOf('/sparql') };
  const { sparql } = call.loom;
  if (parameters.show === 'plan') call.response.type('text/plain').send(await sparql.plan(query, options));
  else await sendAnswer(call, await sparql.query(query, options));
}

/** Forms send their empty fields too. */
function graphsOf(parameter: string | string[] | undefined): string[] {
  return parameter ? [parameter].flat().filter((graph) => graph.trim() !== '') : [];
}

function graphTypeOf({ request, response }: Call, format: string | undefined): RdfMediaType {
  response.vary('Accept');
  return GRAPH_MEDIA_TYPES[chooseFormat(request, 'construct', format) as keyof typeof GRAPH_MEDIA_TYPES];
}

async function sendDescription(call: Call, format: string | undefined): Promise<void> {
  const { loom, response, urlOf } = call;
  const mediaType = graphTypeOf(call, format);
  const triples = describeService({
    endpoint: urlOf('/sparql'),
    dump: urlOf('/api/export'),
    isFederated: loom.settings.serviceEndpoints.length > 0,
    summary: await loom.sparql.summary(askedBy(call)),
  });
  response.type(mediaType).send(await collect(writeRdf([triples], mediaType)));
}

async function sendNamedGraph(call: Call, graph: string, format: string | undefined): Promise<void> {
  const { sparql } = call.loom;
  const dataset = { defaultGraphs: [graph], namedGraphs: [] };
  const options = { ...answerOptionsOf(call, { format }), dataset };
  if (!(await sparql.ask('ASK { ?s ?p ?o }', options))) {
    throw new Problem('not-found', `There is no graph <${graph}>. "GRAPH ?g {}" lists the graphs.`);
  }
  await sendAnswer(call, await sparql.query('CONSTRUCT WHERE { ?s ?p ?o }', options));
}

/** It is streamed, since it may pass the limits of a query. */
async function sendDefaultGraph(
  call: Call,
  format: string | undefined,
  layers: string | undefined,
): Promise<void> {
  const mediaType = graphTypeOf(call, format);
  // N-Triples is also N-Quads and TriG, with everything in the default graph.
  const written = holdsGraphs(mediaType) ? GRAPH_MEDIA_TYPES.ntriples : mediaType;
  const choice = { mediaType: written, layers: parseLayers(layers) };
  await call.stream(mediaType, () => call.loom.export(choice));
}
