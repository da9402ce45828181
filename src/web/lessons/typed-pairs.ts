/** Reads lines of two values, as typed with `|` or pasted from a spreadsheet. */
export function typedPairs(text: string | undefined): [string, string][] {
  return (text ?? '').split('\n').flatMap((line, index) => {
    const [first, second, ...more] = line.split(/[|\t]/).map((part) => part.trim());
    if (line.trim() === '') return [];
    if (!first || !second || more.some(Boolean)) {
      throw new Error(`Line ${index + 1} must hold two values with a | between them.`);
    }
    return [[first, second]];
  });
}
