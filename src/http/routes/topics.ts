import { z } from 'zod';
import { TopicModelView, TopicTraining, TrainedTopics } from '../../api/topics.js';
import type { Route } from '../route.js';
import { route } from '../route.js';

export const TOPICS_ROUTES: readonly Route[] = [
  route({
    method: 'GET',
    path: '/api/topics',
    summary: 'The trained topic models, each with its cross-validated accuracy and confusion matrix',
    access: 'anyone',
    reply: z.array(TopicModelView),
    handle: ({ loom }) => loom.topics.list(),
  }),
  route({
    method: 'GET',
    path: '/api/topics/{name}',
    summary: 'One topic model',
    access: 'anyone',
    reply: TopicModelView,
    handle: ({ loom, param }) => loom.topics.get(param('name')),
  }),
  route({
    method: 'PUT',
    path: '/api/topics/{name}',
    summary: 'Train a topic model from labelled pages or texts, and classify the kept pages with it',
    access: 'admin',
    body: TopicTraining,
    reply: TrainedTopics,
    handle: ({ loom, param, body }) => loom.topics.train(param('name'), body),
  }),
  route({
    method: 'DELETE',
    path: '/api/topics/{name}',
    summary: 'Delete a topic model, and the topics that it gave',
    access: 'admin',
    handle: ({ loom, param }) => loom.topics.delete(param('name')),
  }),
];
