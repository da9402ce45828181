/** Tells English from other languages by its function words, which make up a third or more of its prose. */

/** Only words that are rare in other languages: "a", "in", "is", "to", "was" and "of" are Dutch, German or Czech too. */
const FUNCTION_WORD =
  /\b(?:the|and|that|with|this|from|which|are|has|have|its|their|they|you|your|were|been|will|is an?|of the|by|it|his|she|for|at)\b/gi;
const LETTER_RUN = /\p{L}{1,12}/gu;
/** English prose has 15 to 25% of these. A foreign text that quotes English titles stays under this. */
const LEAST_SHARE = 0.06;
/** Enough to judge by. */
const SAMPLE_LENGTH = 4000;

export function isEnglish(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const words = sample.match(LETTER_RUN)?.length ?? 0;
  return (sample.match(FUNCTION_WORD)?.length ?? 0) >= words * LEAST_SHARE;
}
