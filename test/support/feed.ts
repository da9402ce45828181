import { DomUtils, parseDocument } from 'htmlparser2';

/** The entries of an Atom feed, each with the paragraphs of its content. */
export function entriesIn(feed: string) {
  const textsOf = (name: string, root) => DomUtils.getElementsByTagName(name, root).map(DomUtils.textContent);
  return DomUtils.getElementsByTagName('entry', parseDocument(feed, { xmlMode: true })).map((entry) => ({
    id: textsOf('id', entry)[0],
    title: textsOf('title', entry)[0],
    lines: textsOf('p', entry),
  }));
}
