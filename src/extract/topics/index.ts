/** The `topics` extractor: gives a page its type, and the topics that the operator has taught. */

import type { Topic, TopicModel } from '../../language/topics/classifier.js';
import { Classifier, pathsTo, surestTopic, TOPIC_SEPARATOR } from '../../language/topics/classifier.js';
import type { Evidence } from '../../rdf/packed-graph.js';
import { SiteTerms } from '../../rdf/site-terms.js';
import type { Iri, Triple } from '../../rdf/term.js';
import { iri } from '../../rdf/term.js';
import { rdf, rdfs } from '../../rdf/vocabulary.js';
import { pageIriOf } from '../addresses.js';
import { contentExtractor } from '../content/index.js';
import type { Extractor, Facts, Lesson } from '../extractor.js';
import { isDataFile } from '../page.js';
import { THINGS, understoodOnSite } from '../understood.js';
import { PAGE_TYPES, pageTypeClassifier, pageTypeDocument } from './page-type.js';

/** What one model makes of a page. */
export interface Verdict {
  readonly model: string;
  /** Missing when the model is unsure. */
  readonly topic: Topic | undefined;
  /** The likeliest labels, sure or not. */
  readonly candidates: readonly Topic[];
}

interface SureVerdict {
  readonly model: string;
  readonly topic: Topic;
}

const CANDIDATES = 3;

const classifiers = new WeakMap<Lesson, Classifier>();

export const topicsExtractor: Extractor<readonly Verdict[], readonly SureVerdict[]> = {
  name: 'topics',
  version: 3,
  ignoresOntology: true,
  needs: [contentExtractor.name, THINGS],
  describesPagesInSitePass: true,

  page(page, context) {
    const content = context.findingsOf(contentExtractor);
    if (!content) return isDataFile(page) ? { triples: [] } : { keep: true, diagnostics: [] };
    if (content.text === '') return { triples: [] };
    const verdicts = [
      ...(page.pdf
        ? []
        : [verdictOf(PAGE_TYPES, pageTypeClassifier().rank(pageTypeDocument(page, content)))]),
      ...context.lessons.map((lesson) => {
        const text = content.blocks.flatMap((block) => (block.isMain ? block.text : [])).join('\n');
        return verdictOf(lesson.name, classifierOf(lesson).rank({ text }));
      }),
    ];
    const summary = verdicts.flatMap(({ model, topic }) => (topic ? { model, topic } : []));
    return { triples: [], summary, view: verdicts, findings: verdicts };
  },

  site(summaries, context) {
    const things = understoodOnSite(context);
    if (!things) return { keep: true, diagnostics: [] };
    for (const { url, summary } of summaries) {
      // A paper's page looks like an article, and a data set's like a listing.
      const isOfThing = things.get(url)?.isAboutAThing;
      context.describePage(
        url,
        factsOf(url, isOfThing ? summary.filter(({ model }) => model !== PAGE_TYPES) : summary),
      );
    }
    return { triples: [] };
  },
};

function factsOf(url: string, verdicts: readonly SureVerdict[]): Facts {
  const terms = new SiteTerms(url);
  const triples: Triple[] = [];
  const evidence: Evidence[] = [];
  for (const { model, topic } of verdicts) {
    const classes = pathsTo(topic.label).map((path) => mintTopic(terms, model, path));
    for (const [depth, narrower] of classes.slice(1).entries()) {
      triples.push([narrower, rdfs('subClassOf'), classes[depth]!]);
    }
    const triple: Triple = [iri(pageIriOf(url)), rdf('type'), classes.at(-1)!];
    triples.push(triple);
    evidence.push({ triple, confidence: topic.confidence });
  }
  return { triples: [...triples, ...terms.declarations], evidence };
}

function classifierOf(lesson: Lesson): Classifier {
  const classifier = classifiers.get(lesson) ?? new Classifier(JSON.parse(lesson.text) as TopicModel);
  classifiers.set(lesson, classifier);
  return classifier;
}

function verdictOf(model: string, ranking: readonly Topic[]): Verdict {
  const rounded = ({ label, confidence }: Topic): Topic => ({
    label,
    confidence: Math.round(confidence * 100) / 100,
  });
  const topic = surestTopic(ranking);
  return { model, topic: topic && rounded(topic), candidates: ranking.slice(0, CANDIDATES).map(rounded) };
}

/** The key names the model, so that the pages about cancer are not the same class as a menu's "Cancer". */
function mintTopic(terms: SiteTerms, model: string, path: string): Iri {
  const names = path.split(TOPIC_SEPARATOR);
  return terms.mint('class', names.at(-1)!, [model, ...names].join('--'));
}
