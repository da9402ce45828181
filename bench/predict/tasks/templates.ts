import { learnAndRead } from '../../wrappers/sites.js';

/** `templates SET`: a draft for each site, with no examples. */
export default function predict([set]: string[]): AsyncIterable<object> {
  return learnAndRead(set!, 0);
}
