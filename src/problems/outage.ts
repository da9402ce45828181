/** A service that the operator runs cannot be reached. Work that meets this waits and goes on: it has not failed. */

import { messageOf, Problem } from './problem.js';

export function outage(service: string, cause: unknown): Problem {
  const reason = messageOf(cause) || String((cause as NodeJS.ErrnoException).code);
  return new Problem(
    'unavailable',
    `${service} cannot be used: ${reason}. Check the service and the setting.`,
    {
      isOutage: true,
    },
  );
}

export function isOutage(error: unknown): error is Problem {
  return error instanceof Problem && error.details.isOutage === true;
}
