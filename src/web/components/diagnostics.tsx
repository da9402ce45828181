import type { VNode } from 'preact';
import type { Diagnostic } from '../../problems/diagnostic.js';
import { Badge } from './page.js';

export function Diagnostics({ list }: { list: readonly Diagnostic[] }): VNode | null {
  if (list.length === 0) return null;
  return (
    <ul class="plain">
      {list.map(({ severity, message, extractor, line }) => (
        <li>
          <Badge kind={severity} /> {message}{' '}
          <small>{[extractor, line && `line ${line}`].filter(Boolean).join(', ')}</small>
        </li>
      ))}
    </ul>
  );
}
