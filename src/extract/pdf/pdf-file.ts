/** Opens a PDF file with PDF.js. Its pages are called sheets here, since the whole file is one page of a site. */

import { getDocumentProxy } from 'unpdf';
import { messageOf, Problem } from '../../problems/problem.js';
import { collapseSpace } from '../tree.js';

type Document = Awaited<ReturnType<typeof getDocumentProxy>>;

export interface Line {
  readonly text: string;
  /** Of the letters of its longest part, in points. */
  readonly size: number;
  /** From the foot of the sheet, in points. */
  readonly height: number;
}

/** What the file says of itself: in XMP first, then in the older dictionary. */
export interface Declared {
  readonly titles: readonly string[];
  readonly authors: readonly (readonly string[])[];
  readonly dates: readonly string[];
  readonly language?: string | undefined;
}

export interface PdfFile {
  readonly isLocked: boolean;
  readonly declared: Declared;
  readonly sheets: readonly (readonly Line[])[];
  readonly sheetCount: number;
  /** Their numbers, counting from 1. */
  readonly brokenSheets: readonly number[];
  readonly isCutShort: boolean;
}

/** A thesis. These take a few seconds, which is within the time that a page has by default. */
const MOST_SHEETS = 200;
/** As many as the prose extractor reads. */
const MOST_CHARACTERS = 500_000;
/** In sizes of the letters: more than the step from a superscript down to a subscript. */
const LINE_STEP = 0.75;

const LOCKED: PdfFile = {
  isLocked: true,
  declared: { titles: [], authors: [], dates: [] },
  sheets: [],
  sheetCount: 0,
  brokenSheets: [],
  isCutShort: false,
};

export async function readPdfFile(bytes: Uint8Array): Promise<PdfFile> {
  let document: Document | undefined;
  try {
    // PDF.js takes the buffer away, and would write its warnings to standard output.
    document = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, isEvalSupported: false });
    return { isLocked: false, declared: await declaredIn(document), ...(await sheetsOf(document)) };
  } catch (error) {
    if (error instanceof Error && error.name === 'PasswordException') return LOCKED;
    throw new Problem('invalid', `This PDF is broken or cut off, and cannot be read. ${messageOf(error)}`);
  } finally {
    await document?.destroy();
  }
}

async function declaredIn(document: Document): Promise<Declared> {
  const { info, metadata } = await document.getMetadata();
  const { Title, Author, CreationDate, Language } = info as Record<string, unknown>;
  const xmp = (name: string): unknown => (metadata as typeof metadata | null)?.get(name);
  const texts = (...values: unknown[]): string[] =>
    values.flat().flatMap((value) => (typeof value === 'string' && collapseSpace(value)) || []);
  return {
    titles: texts(xmp('dc:title'), Title),
    authors: [texts(xmp('dc:creator')), texts(Author)],
    dates: texts(xmp('prism:publicationdate'), xmp('prism:coverdate'), xmp('xmp:createdate'), CreationDate),
    language: texts(Language)[0],
  };
}

async function sheetsOf(document: Document): Promise<Omit<PdfFile, 'isLocked' | 'declared'>> {
  const sheetCount = document.numPages;
  const sheets: Line[][] = [];
  const brokenSheets: number[] = [];
  let charactersLeft = MOST_CHARACTERS;
  let firstError: unknown;
  while (sheets.length < Math.min(sheetCount, MOST_SHEETS) && charactersLeft > 0) {
    const lines: Line[] = [];
    const number = sheets.push(lines);
    try {
      for (const line of await linesOn(document, number)) {
        lines.push({ ...line, text: line.text.slice(0, charactersLeft).toWellFormed() });
        charactersLeft -= line.text.length;
        if (charactersLeft <= 0) break;
      }
    } catch (error) {
      firstError ??= error;
      brokenSheets.push(number);
    }
  }
  if (brokenSheets.length > 0 && brokenSheets.length === sheets.length) throw firstError;
  return { sheets, sheetCount, brokenSheets, isCutShort: sheets.length < sheetCount || charactersLeft <= 0 };
}

async function linesOn(document: Document, number: number): Promise<Line[]> {
  const sheet = await document.getPage(number);
  const { items } = await sheet.getTextContent();
  sheet.cleanup();
  const lines: Line[][] = [[]];
  let last: Line | undefined;
  for (const item of items) {
    if (!('str' in item)) continue;
    const [, , skew, scale, , height] = item.transform as [number, number, number, number, number, number];
    const part = { text: item.str, size: Math.hypot(skew, scale), height };
    if (part.text.trim() !== '') {
      // PDF.js marks most ends of lines, but not one after which the text starts further right.
      if (last && last.height - height > LINE_STEP * Math.max(last.size, part.size)) lines.push([]);
      last = part;
    }
    lines.at(-1)!.push(part);
    if (item.hasEOL) lines.push([]);
  }
  return lines.flatMap((parts) => {
    const text = collapseSpace(parts.map((part) => part.text).join(''));
    const [longest] = parts.toSorted((one, other) => other.text.trim().length - one.text.trim().length);
    return text === '' ? [] : { ...longest!, text };
  });
}
