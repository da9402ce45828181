/** Guesses the language of a page that declares none, from its letter trigrams. */

import { francAll } from 'franc-min';

/** In bytes of UTF-8, of which scripts that say more with a character need more. */
const LEAST = { line: 40, sample: 100 };
const SAMPLE_LENGTH = 500;
const LINES_READ = 40;
/** Half the web is English, and a short sample of it often scores a little higher as something else. */
const ENGLISH_SCORE = 0.9;

export function guessLanguage(text: string): string | undefined {
  const lines = text.split('\n', LINES_READ).filter((line) => Buffer.byteLength(line) >= LEAST.line);
  const sample = lines
    .sort((one, other) => other.length - one.length)
    .join(' ')
    .slice(0, SAMPLE_LENGTH);
  if (Buffer.byteLength(sample) < LEAST.sample) return undefined;
  const guesses = francAll(sample);
  const [code] =
    guesses.find(([language, score]) => language === 'eng' && score >= ENGLISH_SCORE) ?? guesses[0]!;
  return code === 'und' ? undefined : new Intl.Locale(code).language;
}
