/** `ontoloom/server`: the HTTP face, for a program that serves a knowledge base itself. */
export { createApp } from './http/app.js';
export { listen, type Server } from './http/server.js';
