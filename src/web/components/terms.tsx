/** RDF terms on the page. Harvested text is only ever text, and only web addresses become outside links. */

import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Term } from '../../rdf/term.js';
import { isIri, isLiteral, languageOf, valueOf } from '../../rdf/term.js';
import { hrefOf } from '../address.js';
import { prefixedNameOf, shorten, shortNameOf } from '../format.js';

const LONG_TEXT = 240;
const LONG_NAME = 80;

export function entityHref(address: string): string {
  return hrefOf('entity', { iri: address });
}

export function OutsideLink({ url, children }: { url: string; children?: ComponentChildren }): VNode {
  const text = children ?? shorten(url.replace(/^https?:\/\//, ''), LONG_NAME);
  return /^https?:\/\//i.test(url) ? (
    <a class="outside" href={url} rel="noopener noreferrer nofollow">
      {text}
    </a>
  ) : (
    <span>{text}</span>
  );
}

export function TermView({ term, label }: { term: Term | undefined; label?: string }): VNode | null {
  if (term === undefined) return null;
  if (isIri(term)) {
    return (
      <a href={entityHref(valueOf(term))} title={valueOf(term)}>
        {shorten(prefixedNameOf(term) ?? (label || shortNameOf(term)), LONG_NAME)}
      </a>
    );
  }
  if (!isLiteral(term)) return <span class="muted">{shorten(term, 14)}</span>;
  const language = languageOf(term);
  return (
    <>
      <LongText text={valueOf(term)} />
      {language && <small> {language}</small>}
    </>
  );
}

function LongText({ text }: { text: string }): VNode {
  const [isOpen, setOpen] = useState(false);
  if (/^https?:\/\/\S+$/.test(text)) return <OutsideLink url={text} />;
  if (isOpen || text.length <= LONG_TEXT) return <span>{text}</span>;
  return (
    <span>
      {shorten(text, LONG_TEXT)}{' '}
      <button class="link" onClick={() => setOpen(true)}>
        more
      </button>
    </span>
  );
}
