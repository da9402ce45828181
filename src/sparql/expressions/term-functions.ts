/** The functions that take terms apart and make new ones, and the usual cases of dates and casts. */

import { randomUUID } from 'node:crypto';
import { getOrInsert } from '../../collections/get-or-insert.js';
import { isNumberKind, isTimeKind, Kind } from '../../graph/term-value.js';
import { repairIri } from '../../rdf/repair-iri.js';
import { iri, literal } from '../../rdf/term.js';
import { rdf, xsd } from '../../rdf/vocabulary.js';
import { resolve } from '../syntax/addresses.js';
import { SHORT_DIGITS } from './decimals.js';
import { askOxigraph } from './oxigraph.js';
import type { VectorFunction } from './text-functions.js';
import { asStrings } from './text-functions.js';
import type { Vector } from './vector.js';

const LANGUAGE_TAG = /^[a-z]{1,8}(?:-[a-z\d]{1,8})*$/i;
const TIME_PARTS = /^(-?\d{4,})(?:-(\d\d)(?!:)(?:-(\d\d)(?!:)(?:T(\d\d):(\d\d))?)?)?/;
const DASH = 0x2d;
const ZERO = 0x30;

/** `place` counts from the year to the minutes, and `offset` is where that part begins in `2024-05-17T09:30`. */
function timePart(name: string, place: number, offset: number): VectorFunction {
  const digitCount = place === 0 ? 4 : 2;
  return (args, result) => {
    const [times] = args as [Vector];
    const { kinds, textIds, terms } = times;
    const { text, starts } = terms.data;
    const [resultKinds, numbers] = [result.kinds, result.numbers];
    const others: number[] = [];
    for (let row = 0; row < result.length; row++) {
      const kind = kinds[row]!;
      if (kind === Kind.other) others.push(row);
      if (!isTimeKind(kind)) continue;
      const id = textIds![row]!;
      const hasPart = kind === Kind.dateTime || (kind === Kind.date && place <= 2);
      let value = 0;
      if (hasPart && id < terms.storedEnd && text[starts[id]! + 5] === DASH) {
        for (let at = starts[id]! + 1 + offset, end = at + digitCount; at < end; at++) {
          value = value * 10 + text[at]! - ZERO;
        }
      } else value = Number(TIME_PARTS.exec(times.textAt(row))![place + 1]);
      if (Number.isNaN(value)) continue;
      resultKinds[row] = Kind.integer;
      numbers[row] = value;
    }
    askOxigraph(name, args, others, result);
  };
}

/** `form` is how the usual strings look. Numbers are cast here if their doubles are enough for that. */
function numberCast(name: string, target: number, form: RegExp): VectorFunction {
  return (args, result) => {
    const [values] = args as [Vector];
    const others: number[] = [];
    values.kinds.forEach((kind, row) => {
      const text = kind === Kind.string ? values.textAt(row) : '';
      if (text.length <= SHORT_DIGITS && form.test(text)) result.setNumber(row, target, Number(text));
      else if (isNumberKind(kind) && (target >= Kind.float || (kind <= target && values.isShort(row)))) {
        result.setNumber(row, target, values.numbers[row]!);
      } else if (kind === Kind.decimal && target === Kind.integer && !Number.isInteger(values.numbers[row])) {
        // Its double is no whole number, so it lies between the same two as the decimal itself.
        result.setNumber(row, target, Math.trunc(values.numbers[row]!));
      } else others.push(row);
    });
    askOxigraph(xsd(name), args, others, result);
  };
}

const makeIri: VectorFunction = ([values], result, { base }) => {
  values!.kinds.forEach((kind, row) => {
    if (kind === Kind.iri) result.copy(row, values!);
    const address = kind === Kind.string ? resolve(values!.textAt(row), base) : undefined;
    if (address !== undefined && repairIri(address) === address) result.setText(row, Kind.iri, address);
  });
};

/** The blank nodes that `BNODE(text)` has made, for each query. */
const namedNodes = new WeakMap<object, Map<string, number>>();

export const TERM_FUNCTIONS: Readonly<Record<string, VectorFunction>> = {
  year: timePart('year', 0, 0),
  month: timePart('month', 1, 5),
  day: timePart('day', 2, 8),
  hours: timePart('hours', 3, 11),
  minutes: timePart('minutes', 4, 14),
  [xsd('integer')]: numberCast('integer', Kind.integer, /^[+-]?\d+$/),
  [xsd('decimal')]: numberCast('decimal', Kind.decimal, /^[+-]?\d+(?:\.\d+)?$/),
  [xsd('float')]: numberCast('float', Kind.float, /^[+-]?\d+$/),
  [xsd('double')]: numberCast('double', Kind.double, /^[+-]?\d+(?:\.\d+)?$/),
  iri: makeIri,
  uri: makeIri,

  [xsd('string')](args, result) {
    const strings = asStrings(args[0]!);
    const others: number[] = [];
    args[0]!.kinds.forEach((kind, row) => {
      if (kind <= Kind.decimal) result.copy(row, strings);
      else others.push(row);
    });
    askOxigraph(xsd('string'), args, others, result);
  },

  lang([values], result, { terms }) {
    const { kinds, textIds } = values!;
    const none = terms.intern(literal(''));
    const ids = new Map<string, number>();
    let [lastRow, lastId] = [-1, 0];
    for (let row = 0; row < result.length; row++) {
      if (kinds[row]! <= Kind.iri) continue;
      if (
        kinds[row] === Kind.languageString &&
        !(lastRow >= 0 && textIds && terms.endAlike(textIds[row]!, textIds[lastRow]!))
      ) {
        const language = values!.languageAt(row)!;
        lastId = getOrInsert(ids, language, () => terms.intern(literal(language)));
        lastRow = row;
      }
      result.setId(row, kinds[row] === Kind.languageString ? lastId : none);
    }
  },

  datatype([values], result, { terms }) {
    const ids = new Map<string, number>();
    const { kinds, textIds } = values!;
    let [lastRow, lastId] = [-1, 0];
    kinds.forEach((kind, row) => {
      if (kind <= Kind.iri) return;
      const isAsLast = kind === kinds[lastRow] && textIds && terms.endAlike(textIds[row]!, textIds[lastRow]!);
      if (!isAsLast) {
        const datatype = values!.datatypeAt(row);
        [lastRow, lastId] = [row, getOrInsert(ids, datatype, () => terms.intern(datatype))];
      }
      result.setId(row, lastId);
    });
  },

  strlang([texts, languages], result) {
    for (let row = 0; row < result.length; row++) {
      if (texts!.kinds[row] !== Kind.string || languages!.kinds[row] !== Kind.string) continue;
      const language = languages!.textAt(row).toLowerCase();
      if (LANGUAGE_TAG.test(language)) result.setText(row, Kind.languageString, texts!.textAt(row), language);
    }
  },

  strdt([texts, datatypes], result, { terms, canonical }) {
    for (let row = 0; row < result.length; row++) {
      if (texts!.kinds[row] !== Kind.string || datatypes!.kinds[row] !== Kind.iri) continue;
      const datatype = iri(datatypes!.textAt(row));
      if (datatype !== rdf('langString')) {
        result.setId(row, terms.intern(canonical(literal(texts!.textAt(row), datatype))));
      }
    }
  },

  bnode([names], result, { terms }) {
    const named = getOrInsert(namedNodes, terms, () => new Map());
    for (let row = 0; row < result.length; row++) {
      if (!names) result.setId(row, terms.newBlankNode());
      else if (names.kinds[row] === Kind.string) {
        result.setId(
          row,
          getOrInsert(named, names.textAt(row), () => terms.newBlankNode()),
        );
      }
    }
  },

  now(_args, result, { terms, startedAt }) {
    const text = startedAt.toISOString().replace(/\.?0*Z$/, 'Z');
    const id = terms.intern(literal(text, xsd('dateTime')));
    for (let row = 0; row < result.length; row++) result.setId(row, id);
  },

  rand(_args, result) {
    for (let row = 0; row < result.length; row++) result.setNumber(row, Kind.double, Math.random());
  },

  uuid(_args, result) {
    for (let row = 0; row < result.length; row++) result.setText(row, Kind.iri, `urn:uuid:${randomUUID()}`);
  },

  struuid(_args, result) {
    for (let row = 0; row < result.length; row++) result.setText(row, Kind.string, randomUUID());
  },
};
