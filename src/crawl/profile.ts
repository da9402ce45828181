import type { Profile } from '../extract/pipeline/jobs.js';
import type { ExtractionPool } from '../extract/workers/pool.js';
import type { Ontologies } from '../knowledge/ontologies.js';
import type { Documents } from '../store/documents.js';
import type { Provider } from '../store/providers.js';

export interface ProfileParts {
  readonly documents: Documents;
  readonly extraction: ExtractionPool;
  readonly ontologies: Ontologies;
}

/** All that now decides what a provider's pages yield. With no provider's id, only the operator's lessons count. */
export async function profileOf(
  { documents, extraction, ontologies }: ProfileParts,
  provider: Partial<Pick<Provider, 'id' | 'extractors' | 'ontology'>>,
): Promise<Profile> {
  const [installed, outlines] = await Promise.all([extraction.extractors(), ontologies.outlines()]);
  const lessons = await Promise.all(
    installed.map(async ({ name }) => {
      const shared = await documents.list(`lessons/${name}`);
      const own = provider.id ? await documents.list(`lessons/${name}`, provider.id) : [];
      return [name, [...shared, ...own].map((lesson) => ({ name: lesson.name, text: lesson.text }))] as const;
    }),
  );
  return extraction.profile({
    extractors: provider.extractors,
    ontologies: outlines,
    homeOntology: provider.ontology,
    lessons: Object.fromEntries(lessons),
    shapes: (await documents.list('shapes')).map((shapes) => shapes.text).join('\n'),
  });
}
