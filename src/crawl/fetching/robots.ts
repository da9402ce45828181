/**
 * Reads robots.txt by RFC 9309. Rules and URLs are compared as octets with their escapes undone, so that
 * `/%7Eann` and `/~ann` are one path, whichever of the two spells it which way. The package robots-parser
 * compares escapes as written, and escapes `[` and `|` in rules but not in URLs, so those rules match nothing.
 */

import { fitsPieces } from '../../text/url-pattern.js';
import { textOf } from './reply.js';

interface Rule {
  readonly allows: boolean;
  readonly line: number;
  /** What stands between the wildcards. A pattern that does not end in `$` ends in a wildcard. */
  readonly pieces: readonly string[];
  /** Of the rules that match, the longest counts. */
  readonly length: number;
}

interface Group {
  readonly agents: Set<string>;
  readonly rules: Rule[];
  delaySeconds?: number;
}

const RECORD = /^[ \t]*([a-z-]+)[ \t]*:([^#]*)/i;
const GROUP_MEMBERS = new Set(['allow', 'disallow', 'crawl-delay']);
/** `Ontoloom/1.0` names `Ontoloom`. */
const AGENT = /^(?:\*(?!\S)|[\w-]*)/;
/** Escaped, these are part of a name. Bare, they end a segment or the path. */
const ESCAPED_DELIMITER = /%(?:2F|3F)/i;

export class Robots {
  readonly sitemaps: string[] = [];
  readonly delaySeconds: number;
  /** The one that takes precedence first. */
  readonly #rules: readonly Rule[];

  constructor(file: Buffer, productToken: string) {
    const groups = this.#groupsIn(octetsOf(file));
    const named = groups.filter(({ agents }) => agents.has(productToken.toLowerCase()));
    const ours = named.length > 0 ? named : groups.filter(({ agents }) => agents.has('*'));
    this.delaySeconds = ours.reduce((longest, group) => Math.max(longest, group.delaySeconds ?? 0), 0);
    this.#rules = ours
      .flatMap(({ rules }) => rules)
      .sort((one, other) => other.length - one.length || Number(other.allows) - Number(one.allows));
  }

  /** The number of the line that disallows a URL, if one does. */
  lineAgainst(address: string): number | undefined {
    const target = new URL(address).href.replace(/^[^/]*\/\/[^/]*|#.*/g, '');
    if (target === '/robots.txt') return undefined;
    // After a wildcard, a rule does not show whether it means the path or the query.
    const spellings = [...new Set([comparable(target), unescapedPath(target)])];
    const rule = this.#rules.find(({ pieces }) => spellings.some((spelling) => fitsPieces(pieces, spelling)));
    return rule?.allows === false ? rule.line : undefined;
  }

  #groupsIn(octets: string): Group[] {
    const groups: Group[] = [];
    let isNamingAgents = false;
    for (const [index, line] of octets.split(/\r\n?|\n/).entries()) {
      const [, name = '', rest = ''] = RECORD.exec(line) ?? [];
      const key = name.toLowerCase();
      // Not `trim`, to which the last octet of "à" is a space.
      const value = /[^ \t](?:.*[^ \t])?/.exec(rest)?.[0] ?? '';
      if (key === 'user-agent') {
        if (!isNamingAgents) groups.push({ agents: new Set(), rules: [] });
        groups.at(-1)!.agents.add(AGENT.exec(value)![0].toLowerCase());
        isNamingAgents = true;
      } else if (key === 'sitemap' && value) {
        this.sitemaps.push(Buffer.from(value, 'latin1').toString());
      } else if (GROUP_MEMBERS.has(key) && groups.length > 0) {
        const group = groups.at(-1)!;
        if (key === 'crawl-delay') group.delaySeconds = Number.parseFloat(value) || 0;
        else if (value) group.rules.push(ruleOf(value, key === 'allow', index + 1));
        isNamingAgents = false;
      }
    }
    return groups;
  }
}

/** One character for each octet, without a byte order mark. A file in UTF-16 is taken as if it were in UTF-8. */
function octetsOf(file: Buffer): string {
  const hasMark = /^(?:efbbbf|fffe|feff)/.test(file.toString('hex', 0, 3));
  return (hasMark ? Buffer.from(textOf(file)) : file).toString('latin1');
}

function ruleOf(pattern: string, allows: boolean, line: number): Rule {
  const whole = pattern.endsWith('$') ? pattern.slice(0, -1) : `${pattern}*`;
  const query = whole.includes('?') ? whole.indexOf('?') : Infinity;
  let start = 0;
  const pieces = whole.split('*').map((piece) => {
    const isInQuery = start > query;
    start += piece.length + 1;
    return isInQuery ? unescaped(piece) : comparable(piece);
  });
  return { allows, line, pieces, length: comparable(pattern).length };
}

function comparable(target: string): string {
  const [path = ''] = target.split('?', 1);
  return unescapedPath(path) + unescaped(target.slice(path.length));
}

function unescapedPath(path: string): string {
  return path.replace(/%[\da-f]{2}/gi, (escape) =>
    ESCAPED_DELIMITER.test(escape) ? escape.toUpperCase() : unescaped(escape),
  );
}

function unescaped(text: string): string {
  return text.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}
