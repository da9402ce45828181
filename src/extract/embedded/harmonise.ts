/**
 * Gives one fact one form, whichever syntax carried it. JSON-LD calls a date a `schema:Date`, a `meta` tag
 * calls it English text, and a query should be able to compare both with an `xsd:date`.
 */

import type { Diagnostic } from '../../problems/diagnostic.js';
import type { SchemaValueKind } from '../../rdf/json-ld-schema-context.js';
import { schemaValueKindOf } from '../../rdf/json-ld-schema-context.js';
import { numberAs, numberKindOf, untypedNumber } from '../../rdf/number-forms.js';
import { quote } from '../../rdf/repair.js';
import type { Iri, Literal, Term, Triple } from '../../rdf/term.js';
import {
  datatypeOf,
  iri,
  isIri,
  isLiteral,
  languageOf,
  languageText,
  literal,
  localNameOf,
  valueOf,
} from '../../rdf/term.js';
import { PREFIXES, rdf, respellSchemaOrg, schema, xsd } from '../../rdf/vocabulary.js';
import { isAddress, isUrlTemplate } from '../addresses.js';
import type { Facts } from '../extractor.js';
import type { Page } from '../page.js';
import { readStatedTime } from '../stated-time.js';
import { localeOf } from '../values/index.js';

const TEXT = xsd('string');
const TIME_TYPES = new Set([
  ...['Date', 'DateTime', 'Time', 'Duration'].map(schema),
  ...['date', 'dateTime', 'gYearMonth', 'gYear', 'time', 'duration'].map(xsd),
  `<${PREFIXES.dcterms}W3CDTF>`,
]);
const SCHEMA_NUMBERS = new Set(['Number', 'Integer', 'Float'].map(schema));
/** Those of Dublin Core, OpenGraph and PROV. */
const DATE_PROPERTY =
  /^<http:\/\/(?:purl\.org\/dc\/(?:terms|elements\/1\.1)\/(?:date\w*|created|issued|modified|available|valid)|ogp\.me\/ns[/#].*(?:_time|_date)|www\.w3\.org\/ns\/prov#\w*[aA]tTime)>$/;

/** In markup and JSON-LD, text is trimmed, and an empty value goes. The other RDF files mean their texts as written. */
export function harmonise({ triples, diagnostics = [] }: Facts, page: Page, areTextsExact = false): Facts {
  const harmoniser = new Harmoniser(page);
  const subjects = new Set<Term>(triples.map(([subject]) => subject));
  const harmonised = triples.flatMap((triple): Triple[] => {
    const [subject, predicate, object] = triple;
    if (!isLiteral(object)) {
      const isTemplate = isIri(object) && isUrlTemplate(object) && !subjects.has(object);
      return [
        isTemplate && predicate !== rdf('type') ? [subject, predicate, literal(valueOf(object))] : triple,
      ];
    }
    const text = valueOf(object).trim();
    if (text === '') return areTextsExact ? [triple] : [];
    const value =
      harmoniser.typed(predicate, object, text) ?? (areTextsExact ? object : trimmed(object, text));
    return [[subject, predicate, value]];
  });
  return { triples: harmonised, diagnostics: [...diagnostics, ...harmoniser.diagnostics.values()] };
}

function trimmed(value: Literal, text: string): Literal {
  const language = languageOf(value);
  if (language === undefined) return datatypeOf(value) === TEXT ? literal(text) : value;
  // A page's language is not that of its prices and codes.
  return languageText(text, /\p{L}/u.test(text) && !isUrlTemplate(text) ? language : undefined);
}

function kindOf(predicate: Iri): SchemaValueKind | undefined {
  const property = respellSchemaOrg(valueOf(predicate));
  if (property.startsWith(PREFIXES.schema)) return schemaValueKindOf(property.slice(PREFIXES.schema.length));
  return DATE_PROPERTY.test(predicate) ? 'date' : undefined;
}

class Harmoniser {
  /** By message, since a page repeats its values. */
  readonly diagnostics = new Map<string, Diagnostic>();

  constructor(private readonly page: Page) {}

  /** The date, number or link that a literal is. Nothing for any other. */
  typed(predicate: Iri, value: Literal, text: string): Term | undefined {
    const language = languageOf(value);
    const datatype = language ? TEXT : iri(respellSchemaOrg(valueOf(datatypeOf(value))));
    const kind = kindOf(predicate);
    const isYear = kind === 'date' && datatype === xsd('integer') && /^\d{4}$/.test(text);
    if (isYear || TIME_TYPES.has(datatype) || (datatype === TEXT && (kind === 'date' || kind === 'time'))) {
      return this.#time(predicate, text, datatype, language);
    }
    if (SCHEMA_NUMBERS.has(datatype)) return untypedNumber(text) ?? this.#misfit(predicate, text, datatype);
    if (numberKindOf(datatype)) return numberAs(datatype, text) ?? this.#misfit(predicate, text, datatype);
    if (datatype === schema('Text')) return literal(text);
    const isLink = datatype === schema('URL') || (kind === 'link' && datatype === TEXT);
    return isLink ? this.#link(text) : undefined;
  }

  #time(predicate: Iri, text: string, datatype: Iri, language: string | undefined): Literal | undefined {
    const { value, diagnostic } = readStatedTime(text, language ?? localeOf(this.page));
    if (diagnostic) this.#report(predicate, diagnostic);
    if (value) return value;
    if (datatype === TEXT && !diagnostic) return undefined;
    return diagnostic || !datatype.startsWith(PREFIXES.xsd, 1)
      ? literal(text)
      : this.#misfit(predicate, text, datatype);
  }

  #link(text: string): Iri | undefined {
    if (/\s/.test(text) || text.startsWith('_:') || !isAddress(text)) return undefined;
    if (/^https?:\/\//.test(text)) return iri(text);
    const url = URL.canParse(text) ? undefined : URL.parse(text, this.page.baseUrl);
    return url ? iri(url.href) : undefined;
  }

  #misfit(predicate: Iri, text: string, datatype: Iri): Literal {
    const message = `${quote(text)} is no valid ${localNameOf(datatype)}, so it stays text.`;
    this.#report(predicate, { severity: 'warning', code: 'value-not-typed', message });
    return literal(text);
  }

  #report(predicate: Iri, diagnostic: Diagnostic): void {
    const message = `${localNameOf(predicate)}: ${diagnostic.message}`;
    this.diagnostics.set(message, { ...diagnostic, message });
  }
}
