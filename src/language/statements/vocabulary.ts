import { lemmaOf } from '../lemmas.js';
import type { Node } from '../syntax/nodes.js';

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export function lemmaOfNode(node: Node): string {
  return lemmaOf(node.word.plain, node.tag);
}

/** Nouns that mean little without their complement, or that name no thing: "a lot", "the way", "last week". */
export const EMPTY_NOUNS =
  wordSet(`lot number kind sort type form variety range series set couple pair bit part piece amount deal
  thing something anything everything nothing someone everyone one other way time place point case fact matter example
  instance result reason cause effect end side rest half majority total percent level use need look sense step role
  day week month year decade hour minute second moment morning afternoon evening night weekend today yesterday season
  question answer issue problem idea choice option chance opportunity ability attempt effort plan decision approach
  difference exception favorite favourite must key sign reminder testament addition top bottom front back middle
  home start beginning order term advantage attention care likes host wealth plenty array multitude suite mix blend
  combination selection list north south east west`);

/** These point at something said elsewhere, or cancel the noun: a phrase with one is no name. */
export const POINTING_WORDS =
  wordSet(`this that these those such same other another similar different following previous next last
  latter above below no any every each either neither few little less fewer more most only own both all certain
  alleged possible potential supposed so-called would-be likely unlikely fake false future`);

/** These say how many, and are left off a phrase. */
export const COUNTING_WORDS = wordSet('many several various numerous multiple countless');

/** After one of these, the noun no longer holds: a former president is no president. */
export const CANCELLING_WORDS = wordSet(
  'former ex then late retired vice deputy assistant associate acting aspiring virtual artificial non',
);
