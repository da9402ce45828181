/** Oxigraph writes whatever a term holds into XML, also what no XML parser would read back. */

import { Problem } from '../problem.js';

/** In UTF-8 read as Latin-1: a character that XML 1.0 forbids, or an element with a prefix and no name. */
// oxlint-disable-next-line no-control-regex -- These are the characters that it looks for.
const ILL_FORMED = /[\0-\x08\x0B\x0C\x0E-\x1F]|\xEF\xBF[\xBE\xBF]|<oxprefix:\s/;

export function toSoundXml(xml: Buffer): Buffer {
  const text = xml.toString('latin1');
  if (ILL_FORMED.test(text)) {
    throw new Problem(
      'not-acceptable',
      'XML cannot hold this answer: a value has a control character, or a property does not end in an XML name. Ask for JSON or Turtle.',
    );
  }
  // A parser would turn a bare carriage return into a line feed.
  return text.includes('\r') ? Buffer.from(text.replaceAll('\r', '&#13;'), 'latin1') : xml;
}
