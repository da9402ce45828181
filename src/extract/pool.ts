import type { LoadDocument } from './extractor.js';
import type { LearnJob, LearnOutcome, PageJob, PageOutcome, Profile, SiteJob, SiteOutcome } from './jobs.js';

export interface ExtractorDescription {
  readonly name: string;
  readonly version: number;
  readonly learns: boolean;
  readonly hasSitePass: boolean;
}

/** Worker threads, started at first use. */
export class ExtractionPool {
  constructor(_parts: { loadDocument: LoadDocument }) {}

  /** The built-in extractors and the operator's own. */
  async extractors(): Promise<readonly ExtractorDescription[]> {
    return [];
  }

  learn(_job: LearnJob, _profile: Profile, _signal?: AbortSignal): Promise<LearnOutcome> {
    return Promise.reject(new Error('Placeholder'));
  }

  page(_job: PageJob, _profile: Profile, _signal?: AbortSignal): Promise<PageOutcome> {
    return Promise.reject(new Error('Placeholder'));
  }

  site(_job: SiteJob, _profile: Profile, _signal?: AbortSignal): Promise<SiteOutcome> {
    return Promise.reject(new Error('Placeholder'));
  }

  async close(): Promise<void> {}
}
