/** Writes small PDF files, as programs do: a stream of text for each page, and a table of where the objects are. */

import { deflateSync } from 'node:zlib';

/** A line in the size of the body, one in another size, or '' for a gap. */
export type PdfLine = string | [text: string, size: number];

interface Choices {
  info?: Record<string, string>;
  xmp?: string;
  /** Its password is not the empty one. */
  isLocked?: boolean;
}

const hex = (text: string) => `<${Buffer.from(text, 'latin1').toString('hex')}>`;
const unicode = (text: string) => `<feff${Buffer.from(text, 'utf16le').swap16().toString('hex')}>`;

function stream(text: string, entries = '') {
  const packed = deflateSync(text).toString('latin1');
  return `<</Length ${packed.length}/Filter/FlateDecode${entries}>>stream\n${packed}\nendstream`;
}

function drawing(lines: PdfLine[]) {
  let height = 800;
  const commands = lines.map((line) => {
    const [text, size] = typeof line === 'string' ? [line, 10] : line;
    height -= 1.2 * size;
    return `BT /F ${size} Tf 50 ${height} Td ${hex(text)} Tj ET`;
  });
  return commands.join('\n');
}

/** A page is its lines, or else PDF's own commands. */
export function pdfOf(pages: (PdfLine[] | string)[], { info = {}, xmp, isLocked }: Choices = {}) {
  const FIRST_PAGE = 6;
  const kids = pages.map((_page, index) => `${FIRST_PAGE + 2 * index} 0 R`);
  const objects = [
    `<</Type/Catalog/Pages 2 0 R${xmp ? '/Metadata 5 0 R' : ''}>>`,
    `<</Type/Pages/Count ${pages.length}/Kids[${kids.join(' ')}]/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>>>`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>',
    `<<${Object.entries(info)
      .map(([key, value]) => `/${key} ${unicode(value)}`)
      .join('')}>>`,
    stream(xmp ?? '', '/Type/Metadata/Subtype/XML'),
    ...pages.flatMap((page, index) => [
      `<</Type/Page/Parent 2 0 R/Contents ${FIRST_PAGE + 2 * index + 1} 0 R>>`,
      stream(typeof page === 'string' ? page : drawing(page)),
    ]),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const key = hex('k'.repeat(32));
  const lock = isLocked ? `/ID[${key}${key}]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O ${key}/U ${key}>>` : '';
  const trailer = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R/Info 4 0 R${lock}>>`;
  return Buffer.from(`${file}${table}${trailer}\nstartxref\n${file.length}\n%%EOF\n`, 'latin1');
}
