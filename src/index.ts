/** The library. `Ontoloom.open` gives a knowledge base; the rest works without one. */

// A knowledge base, and what its members take and give.
export type {
  DownloadRequest,
  Facets,
  FacetsRequest,
  Kinds,
  Profile,
  TableRequest,
  ThingTable,
} from './api/browse.js';
export type { ChangesQuery, ThingChange, ThingChanges } from './api/changes.js';
export type { Correction, MadeCorrection } from './api/corrections.js';
export type {
  ChangeList,
  CrawlView,
  HarvestStatus,
  PageDetail,
  PageList,
  PageView,
  Preview,
} from './api/crawls.js';
export type { Aliases, Decision, Doubts } from './api/identity.js';
export type { Description, Fact, SearchHit, SearchResults } from './api/search.js';
export type { Suggestion, TemplateParameter, TemplateView } from './api/templates.js';
export type { GroupView, KindChoice, PropertyChoice, ThingsChange, ThingsView } from './api/things.js';
export type { LearnRequest, PageTree, TestRequest, WrapperTrial, WrapperView } from './api/wrappers.js';
export type { Diagnostic } from './problems/diagnostic.js';
export type { Contradiction, ContradictionList, ExplainedStep } from './knowledge/follower/explainer.js';
export type { OntologySummary } from './knowledge/ontologies.js';
export { backUp } from './library/backup.js';
export { type Move, moveFolder } from './library/move.js';
export { type ExportOptions, Ontoloom } from './library/ontoloom.js';
export type { Caller } from './library/tokens.js';
export { type RunningWorker, startWorker } from './library/worker.js';
export { Problem, type ProblemKind } from './problems/problem.js';
export type { Row } from './query/answers.js';
export type { ChangeReader } from './query/changes.js';
export type { QueryForm } from './query/engine.js';
export type { DescribeOptions } from './query/search/description.js';
export type { SearchOptions } from './query/search/ranking.js';
export type { Answer, AnswerOptions, QueryOptions } from './query/sparql.js';
export { generateQuery, parseQuery, type QueryTree } from './query/syntax.js';
export type { TemplateCall } from './query/templates/template-call.js';
export type { TemplateValues } from './query/templates/values.js';
export type { Options, Settings } from './settings/settings.js';
export type { Provider } from './store/providers.js';

// Terms and vocabularies.
export { type Layer, LAYERS } from './rdf/layers.js';
export type { Evidence } from './rdf/packed-graph.js';
export { SiteTerms } from './rdf/site-terms.js';
export * from './rdf/term.js';
export * from './rdf/vocabulary.js';

// Extracting a page, and writing an extractor.
export { type Box, boxOf } from './extract/page-model/boxes.js';
export {
  type Block,
  type Content,
  contentExtractor,
  contentOf,
  type ContentView,
} from './extract/content/index.js';
export type * from './extract/extractor.js';
export type { Cell, Grid } from './extract/grids/grid.js';
export type { DomDocument, DomElement, DomNode } from './extract/html/dom-types.js';
export {
  navigationExtractor,
  navigationOf,
  type NavigationSummary,
  parentsOf,
} from './extract/navigation/index.js';
export { type Page, type PageInput, parsePage } from './extract/page.js';
export { type Region, regionsOf } from './extract/records/regions.js';
export { tablesOf } from './extract/tables/index.js';
export type { Table } from './extract/tables/table.js';
export {
  type ExtractedGraph,
  type ExtractedPage,
  type ExtractOptions,
  extractPage,
  PageExtractor,
} from './library/extract-page.js';

// English and topics.
export {
  type AnalysedSentence,
  analyseEnglish,
  type OpenRelation,
  type TextEntity,
} from './language/index.js';
export { Classifier, type Topic, type TopicModel } from './language/topics/classifier.js';
export { trainAndEvaluate } from './language/topics/evaluation.js';
export { trainTopics } from './language/topics/training.js';

// The reasoner.
export { Closure, type ClosureFinding, type ClosureOptions } from './reason/closure.js';
export type { ProofStep } from './reason/owl/proof.js';
