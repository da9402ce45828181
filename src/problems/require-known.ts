import { Problem } from './problem.js';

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
