export { Closure, type ClosureFinding, type ClosureOptions } from '../../reason/closure.js';
export type { ProofStep } from '../../reason/proof.js';
export type { Contradiction, ContradictionList, ExplainedStep } from '../../knowledge/explainer.js';
export type { OntologySummary } from '../../knowledge/ontologies.js';
