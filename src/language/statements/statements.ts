/** The plain facts that sentences state about the things they name. Precision comes before recall throughout. */

import type { Sentence } from '../analysis/sentences.js';
import { clausesOf } from '../relations/clauses.js';
import { Tree } from '../relations/tree.js';
import { isSincere, Stance } from './assertion.js';
import { clauseStatements } from './clause-statements.js';
import { mayState } from './cues.js';
import { nounStatements } from './noun-statements.js';
import type { Topic } from './pronouns.js';
import { continues, topicOf } from './pronouns.js';
import type { Statement } from './statement.js';
import { subjectsOf } from './subjects.js';
import { isVagueClass } from './word-lists.js';

/** `sentence` is the text that states it: one sentence, or for a pronoun all from the name on. */
export type SourcedStatement = Statement & { readonly sentence: string };

/** Below this, the parser's doubts make a statement wrong too often. */
const LEAST_CONFIDENCE = 0.5;
const TRUST_IN_PRONOUN = 0.8;
/** A pronoun this many characters from its name is left unresolved. */
const LONGEST_PASSAGE = 600;

export function statementsOf(sentences: readonly Sentence[]): SourcedStatement[] {
  const found: SourcedStatement[] = [];
  let topic: Topic | undefined;
  let previous: { source: string; end: number } | undefined;
  for (const sentence of sentences) {
    const { source, tokens } = sentence;
    const [start, end] = [tokens[0]!.start, tokens.at(-1)!.end];
    const isNext =
      source === previous?.source && start > previous.end && source.slice(previous.end, start).trim() === '';
    if (topic && (!isNext || end - topic.start > LONGEST_PASSAGE)) topic = undefined;
    previous = { source, end };
    if (!(topic || mayState(sentence)) || !isSincere(sentence)) {
      topic = undefined;
      continue;
    }

    const tree = new Tree(sentence);
    const stance = new Stance(tree);
    const keep = (statements: readonly Statement[], from: number): void => {
      for (const statement of statements.map(withoutVagueClasses).filter(isSound)) {
        found.push({ ...statement, sentence: source.slice(from, end) });
      }
    };
    for (const clause of clausesOf(tree.nodes).filter((other) => stance.asserts(other))) {
      if (topic && continues(clause.subject, topic)) {
        keep(
          clauseStatements(tree, clause, { thing: topic.thing, confidence: TRUST_IN_PRONOUN }),
          topic.start,
        );
      } else {
        for (const subject of subjectsOf(tree, clause)) keep(clauseStatements(tree, clause, subject), start);
      }
    }
    for (const node of tree.nodes) keep(nounStatements(tree, node), start);
    topic = topicOf(tree, topic);
  }
  return found;
}

function withoutVagueClasses(statement: Statement): Statement {
  if (!('classes' in statement)) return statement;
  return { ...statement, classes: statement.classes.filter((label) => !isVagueClass(label)) };
}

function isSound(statement: Statement): boolean {
  const { subject, confidence } = statement;
  if (confidence < LEAST_CONFIDENCE) return false;
  if ('classes' in statement) return subject.kind === 'name' && statement.classes.length > 0;
  const { object } = statement;
  // A general phrase is worth a fact only beside a name.
  const hasName = subject.kind === 'name' || object.kind === 'name' || /['’]s /.test(subject.label);
  return hasName && !('label' in object && object.label === subject.label);
}
