import type { Element } from 'domhandler';
import type { Block } from './content.js';

/** Writes blocks a line each. Cells of one row share a line, and list items start with a dash. */
export function plainText(blocks: readonly Pick<Block, 'element' | 'kind' | 'text'>[]): string {
  let text = '';
  let previousOwner: Element | undefined;
  for (const block of blocks) {
    const owner = ownerOf(block);
    const continues = owner !== undefined && owner === previousOwner;
    if (text !== '') text += continues && block.kind === 'cell' ? '\t' : '\n';
    if (!continues && owner?.name === 'li') text += '- ';
    text += block.text;
    previousOwner = owner;
  }
  return text;
}

/** The row of a cell, or the item that a piece of a list belongs to. */
function ownerOf({ element, kind }: Pick<Block, 'element' | 'kind'>): Element | undefined {
  const holder = element.name === 'p' ? (element.parent as Element) : element;
  if (kind === 'cell') return holder.parent as Element;
  return kind === 'list-item' ? holder : undefined;
}
