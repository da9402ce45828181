/** Every error leaves as an RFC 9457 problem. */

import { STATUS_CODES } from 'node:http';
import type { ErrorRequestHandler } from 'express';
import { STATUS_OF_PROBLEM } from '../api/problem-status.js';
import type { Ontoloom } from '../index.js';
import type { Problem } from '../problems/problem.js';

export function sendProblems(loom: Ontoloom): ErrorRequestHandler {
  return (error: unknown, request, response, _next) => {
    const { status, detail, ...more } = describe(error, loom.problemOf(error));
    if (status === 500 && !response.destroyed) {
      loom.logger.error({ err: error, path: request.path }, 'A request failed');
    }
    // A reply that has begun is cut off, so that no client takes a part for the whole.
    if (response.headersSent) return void response.destroy();
    for (const header of ['ETag', 'Content-Disposition', 'Content-Encoding', 'Content-Length', 'Link']) {
      response.removeHeader(header);
    }
    if (status === 401) response.set('WWW-Authenticate', 'Bearer');
    response
      .status(status)
      .type('application/problem+json')
      .json({ title: STATUS_CODES[status], status, detail, ...more });
  };
}

function describe(
  error: unknown,
  problem: Problem | undefined,
): { type: string; status: number; detail: string } {
  if (problem) {
    const { kind, message, details } = problem;
    return {
      ...details,
      type: `urn:ontoloom:problem:${kind}`,
      status: STATUS_OF_PROBLEM[kind],
      detail: message,
    };
  }
  // Express and its body reader mark the client's faults with a status.
  if (error instanceof Error && 'status' in error && typeof error.status === 'number' && error.status < 500) {
    const limit = 'limit' in error ? ` The limit is ${String(error.limit)} bytes.` : '';
    return {
      type: 'about:blank',
      status: error.status,
      detail: `The request cannot be read: ${error.message}.${limit}`,
    };
  }
  return { type: 'about:blank', status: 500, detail: "The server failed. The operator's log has the cause." };
}
