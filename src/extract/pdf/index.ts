/** Makes a page of a PDF file: its paragraphs as plain HTML, and its title, authors and date beside them. */

import { escapeUTF8 } from 'entities';
import type { Diagnostic } from '../../problems/diagnostic.js';
import type { Page, PageInput } from '../page.js';
import { pdfPage } from '../page.js';
import { describePdf } from './description.js';
import { paragraphsOf } from './paragraphs.js';
import type { PdfFile } from './pdf-file.js';
import { readPdfFile } from './pdf-file.js';

/** Throws a problem for a broken file, which may be half uploaded and so keeps its earlier facts. */
export async function readPdf({ url, body }: PageInput): Promise<Page> {
  const file = await readPdfFile(typeof body === 'string' ? Buffer.from(body, 'latin1') : body);
  const paragraphs = paragraphsOf(file.sheets);
  const { diagnostics, ...description } = describePdf(file, paragraphs);
  const html = [
    `<title>${escapeUTF8(description.title ?? '')}</title>`,
    ...paragraphs.map(
      ({ text, isHeading }) => `<${isHeading ? 'h2' : 'p'}>${escapeUTF8(text)}</${isHeading ? 'h2' : 'p'}>`,
    ),
  ].join('\n');
  return pdfPage(url, html, { ...description, diagnostics: [...notesOn(file), ...diagnostics] });
}

function notesOn({ isLocked, sheets, sheetCount, isCutShort, brokenSheets }: PdfFile): Diagnostic[] {
  const notes: Diagnostic[] = [];
  const warn = (code: string, message: string): void =>
    void notes.push({ severity: 'warning', code, message });
  if (isLocked) {
    warn('pdf-encrypted', 'This PDF asks for a password, so it cannot be read.');
  } else if (sheets.every((lines) => lines.length === 0)) {
    warn(
      'pdf-without-text',
      'This PDF has no text that can be read. If it is scanned, add a text layer with OCR.',
    );
  }
  if (brokenSheets.length > 0) {
    warn('pdf-damaged', `These pages of the PDF are damaged, and were left out: ${brokenSheets.join(', ')}.`);
  }
  if (isCutShort) {
    warn(
      'pdf-too-long',
      `This PDF is too long to read whole. Reading stopped on page ${sheets.length} of ${sheetCount}.`,
    );
  }
  return notes;
}
