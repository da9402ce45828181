export type { Description, Fact, SearchHit, SearchResults } from '../../api/search.js';
export type { Suggestion, TemplateParameter, TemplateView } from '../../api/templates.js';
export type { DescribeOptions } from '../../query/search/description.js';
export type { SearchOptions } from '../../query/search/ranking.js';
export type { TemplateCall } from '../../query/templates/template-call.js';
export type { TemplateValues } from '../../query/templates/template.js';
