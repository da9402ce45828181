export type { Box } from '../../extract/content/boxes.js';
export { boxOf } from '../../extract/content/boxes.js';
export type { Block, Content, ContentView } from '../../extract/content/index.js';
export { contentExtractor, contentOf } from '../../extract/content/index.js';
export type { Topic, TopicModel } from '../../language/topics/classifier.js';
export { Classifier } from '../../language/topics/classifier.js';
export { trainAndEvaluate } from '../../language/topics/evaluation.js';
export { trainTopics } from '../../language/topics/training.js';
export { parsePage } from '../../extract/page.js';
