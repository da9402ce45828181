/** Tells each learned field's type from the values that it reads. */

import { readColumn } from '../../values/index.js';
import type { Field, Fields, ValueType } from '../definition/wrapper.js';
import { isRecordField, mapFields, readsLink } from '../definition/wrapper.js';
import type { Item } from '../read/item.js';
import { recordsOf, textsOf } from '../read/item.js';

/** A column is of one type if this share of it is; the rest may be "sold out" or "n/a". */
const MIN_TYPED_SHARE = 0.75;

export function withTypes(fields: Fields, items: readonly Item[], locale: string | undefined): Fields {
  return mapFields(fields, (field, name): Field => {
    if (isRecordField(field)) {
      const records = items.flatMap((item) => recordsOf(item, name));
      return { ...field, fields: withTypes(field.fields, records, locale) };
    }
    const texts = items.flatMap((item) => textsOf(item, name));
    const type = readsLink(field) ? 'link' : typeOf(texts, locale);
    return type ? { type, ...field } : field;
  });
}

function typeOf(texts: readonly string[], locale: string | undefined): ValueType | undefined {
  const areMost = <Member>(members: readonly Member[], holds: (member: Member) => unknown): boolean =>
    members.length > 0 && members.filter(holds).length >= MIN_TYPED_SHARE * members.length;
  if (areMost(texts, (text) => /^https?:\/\/\S+$/.test(text))) {
    return 'link';
  }
  if (areMost(texts, (text) => /^(?:19|20)\d\d$/.test(text))) return 'date';
  // Long runs of digits with no separator are codes, such as ISBNs and postcodes.
  if (areMost(texts, (text) => /^\d{5,}$/.test(text))) return undefined;
  // Any locale tells a value's kind; only its exact reading depends on the right one.
  const readings = readColumn(texts, locale?.includes('-') ? locale : `${locale ?? 'en'}-GB`);
  const kinds = ['price', 'date', 'quantity', 'number'] as const;
  return kinds.find((kind) => areMost(readings, (reading) => reading.kind === kind));
}
