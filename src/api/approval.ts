/** What the operator's approval of a registration covers. The server and the web app both go by this. */

export interface Approved {
  readonly index: string;
  readonly discover: boolean;
  readonly render: boolean;
  readonly email?: string | undefined;
}

/** What in a provider's own change sends it back for approval, in words. Nothing if it stays active. */
export function causeOfApproval(
  before: Omit<Approved, 'discover'>,
  after: Omit<Approved, 'discover'>,
): string | undefined {
  if (URL.parse(after.index)?.origin !== URL.parse(before.index)?.origin) return 'An index on another site';
  return after.render && !before.render ? "Running the pages' scripts" : undefined;
}

/** Each difference as a sentence. */
export function changesSince(seen: Approved, now: Approved): string[] {
  const asks = (isAsked: boolean): string => (isAsked ? 'It now asks' : 'It no longer asks');
  return [
    now.index !== seen.index && `Its index is now ${now.index}, and was ${seen.index}.`,
    now.discover !== seen.discover && `${asks(now.discover)} that its pages be found by their links.`,
    now.render !== seen.render && `${asks(now.render)} that its pages' scripts be run.`,
    seen.email !== undefined &&
      now.email !== seen.email &&
      `Its e-mail address is now ${now.email}, and was ${seen.email}.`,
  ].filter((sentence) => sentence !== false);
}
