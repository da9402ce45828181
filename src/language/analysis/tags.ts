/** The Penn Treebank's part-of-speech tags, as the English Web Treebank uses them. */
// oxfmt-ignore
export const TAGS = [
  'NN', 'NNS', 'NNP', 'NNPS', 'JJ', 'JJR', 'JJS', 'VB', 'VBD', 'VBG', 'VBN', 'VBP', 'VBZ', 'RB', 'CD', 'IN',
  'UH', 'FW', 'ADD', 'NFP', 'SYM', 'DT', 'PDT', 'PRP', 'PRP$', 'WDT', 'WP', 'WP$', 'WRB', 'EX', 'MD', 'TO',
  'CC', 'RP', 'RBR', 'RBS', 'POS', 'HYPH', 'AFX', 'GW', 'LS', '$', ',', '.', ':', '``', "''", '-LRB-', '-RRB-',
] as const;

export type Tag = (typeof TAGS)[number];

export function tagNumber(tag: string): number {
  return (TAGS as readonly string[]).indexOf(tag);
}

/** The tags that a word may have when nothing is known about it. */
export const OPEN_TAGS = TAGS.slice(0, TAGS.indexOf('DT')).map(tagNumber);
