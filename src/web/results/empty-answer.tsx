/** An answer without rows, and the condition that took the last. */

import type { ComponentChildren, VNode } from 'preact';
import type { Emptiness } from '../../api/sparql.js';
import { get } from '../api.js';
import { GuessesLeftOut } from '../guesses.js';
import { useLoaded } from '../use-loaded.js';
import type { Question } from './answer.js';
import { sparqlOf } from './answer.js';

export function NothingMatches({ children }: { children: ComponentChildren }): VNode {
  return (
    <div class="empty" role="status">
      <p>Nothing in the knowledge base matches.</p>
      {children}
      <GuessesLeftOut />
    </div>
  );
}

export function EmptyingPattern({ question }: { question: Question }): VNode | null {
  const { layers } = question.parameters;
  const reason = useLoaded(
    async (signal) =>
      get<Emptiness>('api/why-empty', { query: await sparqlOf(question, signal), layers }, signal),
    [question],
  ).value?.reason;
  return reason ? <p>{reason}</p> : null;
}
