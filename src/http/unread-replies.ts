/** Whole replies stay in memory until their clients have read them, so they are counted and bounded. */

import { Problem } from '../problems/problem.js';
import type { TurnTaker } from './turns.js';

export interface UnreadReply extends TurnTaker {
  readonly bytes: number;
  /** Closes its connection, if the client has stopped reading. Tells whether it did. */
  cutIfStalled(): boolean;
}

/** The system's socket buffer takes a reply of this size at once. */
export const SHORT_REPLY_BYTES = 65_536;

export class UnreadReplies {
  readonly #replies = new Set<UnreadReply>();

  constructor(private readonly maxBytes: number) {}

  /** Throws if there is no room for it. One client may fill half of the room, and has room for one reply of any size. */
  requireRoomFor({ client, isMember }: TurnTaker): void {
    if (bytesOf([...this.#replies].filter((reply) => reply.client === client)) > this.maxBytes / 2) {
      throw new Problem(
        'rate-limited',
        'Your unread replies take too much memory (maxUnreadMb). Read them first.',
      );
    }
    if (isMember || !this.#isFull()) return;
    for (const reply of this.#replies) {
      if (reply.cutIfStalled()) this.#replies.delete(reply);
    }
    if (this.#isFull()) {
      throw new Problem(
        'unavailable',
        'Too many long replies are being sent (maxUnreadMb). Try again shortly, or ask for less.',
      );
    }
  }

  /** Gives the function to call when it has left. */
  add(reply: UnreadReply): () => void {
    this.#replies.add(reply);
    return () => void this.#replies.delete(reply);
  }

  /** The longest reply does not count, or one large download would keep all others out. */
  #isFull(): boolean {
    const [, ...others] = [...this.#replies].sort((one, other) => other.bytes - one.bytes);
    return bytesOf(others) > this.maxBytes;
  }
}

function bytesOf(replies: readonly UnreadReply[]): number {
  return replies.reduce((sum, reply) => sum + reply.bytes, 0);
}
