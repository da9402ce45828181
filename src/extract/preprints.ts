/** Google Scholar gives "arXiv preprint arXiv:2411.15805" as the journal, which would make a venue of each paper. */
const NUMBERED_ARXIV = /^arxiv(?: preprint| e-prints?)?[,:]?(?: ?arxiv)?(?:[: ]+\S*\d\S*)?$/i;

export function withoutPreprintNumber(venue: string): string {
  return NUMBERED_ARXIV.test(venue) ? 'arXiv' : venue;
}
