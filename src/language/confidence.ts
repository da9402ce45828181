/** The chance that at least one of several independent witnesses is right. */
export function anyOf(confidences: Iterable<number>): number {
  let doubt = 1;
  for (const confidence of confidences) doubt *= 1 - confidence;
  return 1 - doubt;
}

export function rounded(confidence: number): number {
  return Math.round(confidence * 1000) / 1000;
}
