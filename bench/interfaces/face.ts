import type { Input } from './input.js';

/**
 * Steps run in order, on one copy of the harvest. A step's name is what it times, then perhaps a comma
 * and a remark. One whose name is in brackets only prepares for the next.
 */
export type Steps = Record<string, () => unknown>;

/** One way to use Ontoloom. */
export type Face = (
  input: Input,
  data: string,
) => Promise<{
  /** All that it offers, from its own definitions. Each must have a step. */
  readonly offers: readonly string[];
  readonly steps: Steps;
  close?(): Promise<unknown>;
}>;
