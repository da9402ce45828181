import type { LoadedDocument } from '../extract/extractor.js';
import type { Settings } from '../settings/settings.js';

/** The one way out: every request passes the address guard. */
export class Fetcher {
  constructor(_settings: Settings) {}

  loadDocument(_url: string): Promise<LoadedDocument> {
    return Promise.reject(new Error('Placeholder'));
  }

  /** The standard `fetch`, guarded, for libraries that take one. */
  fetch(_input: string | URL | Request, _init?: RequestInit): Promise<Response> {
    return Promise.reject(new Error('Placeholder'));
  }

  close(): void {}
}
