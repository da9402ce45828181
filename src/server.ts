/** `ontoloom/server`: the HTTP face, for a program that serves a knowledge base itself. */
export { createHandler, listen, type Server } from './http/server.js';
