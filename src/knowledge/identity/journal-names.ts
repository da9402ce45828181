/** Citations shorten a journal's name word by word, as "J. Marsh Stud." does "Journal of Marsh Studies". */

const DROPPED = new Set(['of', 'the', 'and', 'in', 'on', 'for', 'de', 'der', 'fur', 'und', 'et']);
/** ISO 4 shortens no word by less, which keeps "Cell Report" from "Cell Reports". */
const FEWEST_LETTERS_SAVED = 2;
/** "Part I" is no short form of "Part III". */
const NUMERAL = /\d|^[ivx]+$/;

/** Of a folded name. All its short forms have the same. A name of one word is never shortened, and has none. */
export function initialsOfJournal(name: string): string | undefined {
  const words = wordsKeptOf(name);
  return words.length > 1 ? words.map((word) => word[0]).join('') : undefined;
}

export function shortensJournal(name: string, fuller: string): boolean {
  const [words, fullWords] = [wordsKeptOf(name), wordsKeptOf(fuller)];
  return (
    name !== fuller &&
    words.length === fullWords.length &&
    words.every((word, place) => word === fullWords[place] || shortensWord(word, fullWords[place]!))
  );
}

function wordsKeptOf(name: string): string[] {
  return name.split(' ').filter((word) => !DROPPED.has(word));
}

/** To its start, as "Stud", or to its start and last letter, as "Natl". */
function shortensWord(word: string, full: string): boolean {
  if (NUMERAL.test(full) || full.length - word.length < FEWEST_LETTERS_SAVED) return false;
  return (
    full.startsWith(word) ||
    (word.length > 2 && full.startsWith(word.slice(0, -1)) && full.at(-1) === word.at(-1))
  );
}
