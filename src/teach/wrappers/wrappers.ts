/** A provider's wrappers: learning, trying, saving and watching them. */

import { validate } from '../../api/validate.js';
import type { PageTree, SavedWrapper, WrapperTrial, WrapperView } from '../../api/wrappers.js';
import { LearnRequest, TestRequest } from '../../api/wrappers.js';
import type { PageInput } from '../../extract/page.js';
import { DEFAULT_ONTOLOGY } from '../../extract/pipeline/profile.js';
import type { Wrapper } from '../../extract/wrappers/definition/wrapper.js';
import type { SiteHealth } from '../../extract/wrappers/upkeep/health.js';
import { digestOf, healthIn, repairedWrapper, wrapperIriOf } from '../../extract/wrappers/upkeep/health.js';
import type { Knowledge } from '../../knowledge/knowledge.js';
import type { Ontologies } from '../../knowledge/ontologies.js';
import { Problem } from '../../problems/problem.js';
import type { Settings } from '../../settings/settings.js';
import type { Database } from '../../store/database.js';
import type { Document, Documents } from '../../store/documents.js';
import { requireProvider } from '../../store/providers.js';
import { sitesOf } from '../../store/sites.js';
import type { Refresher } from '../refresh.js';
import type { JobContext, Material } from './jobs.js';
import type { Purpose } from './pages.js';
import { keptPageAt, keptSample } from './pages.js';
import { WrapperRunner } from './runner.js';

interface Parts {
  readonly settings: Settings;
  readonly database: Database;
  readonly documents: Documents;
  readonly ontologies: Ontologies;
  readonly knowledge: Knowledge;
  readonly crawler: Refresher;
}

const KIND = 'lessons/wrappers';
const MAX_WRAPPERS = 100;

export class Wrappers {
  readonly #runner: WrapperRunner;

  constructor(private readonly parts: Parts) {
    this.#runner = new WrapperRunner(parts.settings);
  }

  /** Learns from the request's pages, or else from the provider's kept ones. Saves nothing. */
  async learn(input: LearnRequest, providerId?: string): Promise<WrapperTrial> {
    const { pages, ...request } = validate(LearnRequest, input, 'The request');
    return this.#runner.run(providerId ?? '', 'learn', async () => {
      const context = await this.#contextOf(providerId);
      if (pages) return { ...context, request, chosen: pages, sample: [] };
      const named = (request.examples ?? []).map(({ url }) => url);
      const urls = [...new Set(request.like ? [...named, request.like] : named)];
      const material = await this.#kept('learn', providerId, urls, urls[0] ?? '');
      // The teacher may name a page by the address that redirected to it.
      const finalOf = (url: string): string => material.chosen[urls.indexOf(url)]?.url ?? url;
      const examples = request.examples?.map((example) => ({ ...example, url: finalOf(example.url) }));
      return {
        ...context,
        ...material,
        request: { ...request, examples, like: request.like && finalOf(request.like) },
      };
    });
  }

  /** Shows what a wrapper would read. Saves nothing. */
  async test(input: TestRequest, providerId?: string): Promise<WrapperTrial> {
    const { text, pages, urls } = validate(TestRequest, input, 'The request');
    const near = pages || urls ? undefined : ((await this.#check(text, providerId)).pages?.url ?? '');
    return this.#runner.run(providerId ?? '', 'test', async () => ({
      ...(await this.#contextOf(providerId)),
      ...(pages ? { chosen: pages, sample: [] } : await this.#kept('test', providerId, urls ?? [], near)),
      text,
    }));
  }

  /** A kept page as a tree whose nodes can be given as examples. */
  pageTree(providerId: string, url: string): Promise<PageTree> {
    return this.#runner.run(providerId, 'tree', async () => ({
      ...(await this.#contextOf(providerId)),
      page: await keptPageAt(this.parts.database, providerId, url),
    }));
  }

  /** The provider's kept pages are extracted again with it. */
  async save(providerId: string, name: string, text: string): Promise<SavedWrapper> {
    const { documents, crawler } = this.parts;
    const wrapper = await this.#check(text, providerId);
    if (wrapper.name !== name) {
      throw new Problem(
        'invalid',
        `The wrapper calls itself ${wrapper.name}, not ${name}. Make the two names the same.`,
      );
    }
    const others = (await documents.list(KIND, providerId)).filter((document) => document.name !== name);
    if (others.length >= MAX_WRAPPERS) {
      throw new Problem('over-limit', `A provider may have ${MAX_WRAPPERS} wrappers. Delete one first.`);
    }
    await documents.put(KIND, { name, mediaType: 'application/yaml', text }, providerId);
    const crawlId = await crawler.refresh(providerId);
    return { ...(await this.get(providerId, name)), crawlId };
  }

  async delete(providerId: string, name: string): Promise<void> {
    await this.get(providerId, name);
    await this.parts.documents.delete(KIND, name, providerId);
    await this.parts.crawler.refresh(providerId);
  }

  async get(providerId: string, name: string): Promise<WrapperView> {
    const wrapper = (await this.list(providerId)).find((candidate) => candidate.name === name);
    if (!wrapper) throw new Problem('not-found', `The provider has no wrapper named ${name}.`);
    return wrapper;
  }

  async list(providerId: string): Promise<WrapperView[]> {
    await requireProvider(this.parts.database, providerId);
    const { database, documents } = this.parts;
    const sites = (await sitesOf(database, providerId)).map(({ origin, models }) => ({
      site: origin,
      health: (JSON.parse(models) as { wrappers?: SiteHealth }).wrappers,
    }));
    const views = (await documents.list(KIND, providerId)).map(async (document) =>
      viewOf(document, sites, await this.#pagesRead(providerId, document.name, sites)),
    );
    return Promise.all(views);
  }

  close(): Promise<void> {
    return this.#runner.close();
  }

  /** Each page that a wrapper has read has its stamp. */
  async #pagesRead(providerId: string, name: string, sites: readonly { site: string }[]): Promise<number> {
    const graphs = await this.parts.knowledge.graphsWith(sites.map(({ site }) => wrapperIriOf(name, site)));
    return graphs.filter((graph) => graph.includes(`:${providerId}:wrappers:`)).length;
  }

  #check(text: string, providerId: string | undefined): Promise<Wrapper> {
    return this.#runner.run(providerId ?? '', 'check', async () => ({
      ...(await this.#contextOf(providerId)),
      text,
    }));
  }

  async #contextOf(providerId: string | undefined): Promise<JobContext> {
    const homeOntology =
      providerId === undefined
        ? DEFAULT_ONTOLOGY
        : (await requireProvider(this.parts.database, providerId)).ontology;
    const { ontologies, settings } = this.parts;
    return { ontologies: await ontologies.outlines(), homeOntology, maxPageNesting: settings.maxPageNesting };
  }

  /** The pages at `urls`, and a sample of the others if `near` says where to look. */
  async #kept(
    purpose: Purpose,
    providerId: string | undefined,
    urls: readonly string[],
    near?: string,
  ): Promise<Material> {
    if (providerId === undefined) {
      throw new Problem('invalid', 'Give pages, or name a provider whose pages are kept.');
    }
    const { database } = this.parts;
    const chosen: PageInput[] = await Promise.all(urls.map((url) => keptPageAt(database, providerId, url)));
    const sample = near === undefined ? [] : await keptSample(database, providerId, near, purpose);
    return { chosen, sample: sample.filter((page) => !chosen.some(({ url }) => url === page.url)) };
  }
}

async function viewOf(
  { name, text }: Document,
  sites: readonly { site: string; health?: SiteHealth }[],
  pagesRead: number,
): Promise<WrapperView> {
  const faults: WrapperView['faults'] = [];
  const repairs: WrapperView['repairs'] = [];
  for (const { site, health: all } of sites) {
    const health = healthIn(all, name, digestOf(text));
    if (!health) continue;
    if (health.halted) faults.push({ site, message: health.halted });
    faults.push(
      ...Object.entries(health.broken).map(([field, fault]) => ({
        site,
        field,
        message: `${field} ${fault}.`,
      })),
    );
    const fields = Object.keys(health.repairs);
    if (fields.length === 0 && !health.landmarkLost) continue;
    const { parseWrapper, writeWrapper } = await import('../../extract/wrappers/definition/syntax.js');
    repairs.push({ site, fields, text: writeWrapper(repairedWrapper(parseWrapper(text), health)) });
  }
  const status =
    faults.length > 0 ? 'broken' : repairs.length > 0 ? 'repaired' : pagesRead > 0 ? 'working' : 'idle';
  return { name, text, status, pagesRead, faults, repairs };
}
