import { parseArgs } from 'node:util';
import { learnAndRead } from '../../wrappers/sites.js';

/** `wrappers SET --examples N` */
export default function predict(args: string[]): AsyncIterable<object> {
  const options = { examples: { type: 'string', default: '3' } } as const;
  const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
  return learnAndRead(positionals[0]!, Number(values.examples));
}
