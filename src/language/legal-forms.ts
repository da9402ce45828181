/** The endings that say what kind of company a name belongs to. "Acme Inc." and "Acme" are one. */

const FORMS =
  'Inc Incorporated Corp Corporation Co Company Ltd Limited LLC LLP plc Plc PLC GmbH AG SA S.A NV N.V'
    .split(' ')
    .join('|');
const AS_WRITTEN = new RegExp(`,? (?:${FORMS.replaceAll('.', '\\.')})\\.?$`);
const AS_FOLDED = new RegExp(` (?:${FORMS.toLowerCase().replaceAll('.', ' ')})$`);

export function withoutLegalForm(label: string): string {
  return label.replace(AS_WRITTEN, '');
}

/** For a name in lower case, with spaces in place of its punctuation. */
export function withoutFoldedLegalForm(folded: string): string {
  return folded.replace(AS_FOLDED, '');
}
