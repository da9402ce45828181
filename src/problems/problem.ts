/** Why a request cannot be met. The faces turn each kind into an HTTP status or an exit code. */
export type ProblemKind =
  | 'invalid'
  | 'unauthenticated'
  | 'forbidden'
  | 'not-found'
  | 'method-not-allowed'
  | 'not-acceptable'
  | 'conflict'
  | 'too-large'
  | 'unsupported-media-type'
  | 'over-limit'
  | 'rate-limited'
  | 'upstream-failed'
  | 'unavailable'
  | 'timeout'
  | 'disk-full';

/** An error that is meant for the user: its message says what was wrong and what to do. */
export class Problem extends Error {
  override readonly name = 'Problem';

  constructor(
    readonly kind: ProblemKind,
    message: string,
    /** Facts for programs, such as `line` and `column`. They become members of the HTTP problem. */
    readonly details: Readonly<Record<string, unknown>> = {},
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function requireKnown(
  what: string,
  names: readonly string[],
  known: readonly { name: string }[],
): void {
  const choices = known.map((item) => item.name);
  const unknown = names.find((name) => !choices.includes(name));
  if (unknown !== undefined) {
    throw new Problem('invalid', `There is no ${what} "${unknown}". Choose from ${choices.join(', ')}.`);
  }
}
